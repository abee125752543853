// Each reader takes one record's text and a draft that holds no more than a kerf, and throws BadRecord.
#pragma once

#include <string_view>

#include "engine/families/binpack/draft.hpp"

namespace brood::binpack {

// The cells of a line in BPPLIB's or OR-Library's layout.
std::size_t count_cells(std::string_view line);
// As OR-Library's problems have.
bool is_name(std::string_view line);
sheet::Expected expected_header(const Reading& reading);

// BPPLIB's layout or OR-Library's, as the options or else the first lines say.
void read_list(const Reading& reading, std::string_view text, Draft& draft, Instance& instance);
void read_sheet(const Reading& reading, std::string_view text, Draft& draft, Instance& instance);
void read_json(const Reading& reading, std::string_view text, Draft& draft, Instance& instance);

}  // namespace brood::binpack

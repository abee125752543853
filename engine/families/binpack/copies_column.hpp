// Finds the column of a cutting list that says how many of each part are wanted.
#pragma once

#include "engine/families/binpack/instance.hpp"

namespace brood::binpack {

// The column that --copies names, or else the one whose heading speaks of copies. `rows` is the text below
// the header. Throws BadRecord.
std::optional<std::size_t> take_copies(const Reading& reading, sheet::Header& header, std::string_view rows);

// For a sheet with no column of copies: a warning that names the columns which might be one; or nothing.
std::string warn_of_unread_copies(const Reading& reading, const sheet::Header& header, std::size_t weight,
                                  std::string_view rows);

}  // namespace brood::binpack

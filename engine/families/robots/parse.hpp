// The text of a blueprint.
#pragma once

#include <string_view>

#include "engine/core/text.hpp"
#include "engine/families/common/framing.hpp"
#include "engine/families/robots/blueprint.hpp"

namespace brood::robots {

// Throws BadRecord. The text must be padded as a Record's is.
Blueprint parse_blueprint(std::string_view text);

void write_blueprint(const Blueprint& blueprint, Text& out);

bool starts_blueprint(FrameState& state, std::string_view line);
bool always_starts_blueprint(std::string_view line);
bool resembles_blueprint(std::string_view line);

}  // namespace brood::robots

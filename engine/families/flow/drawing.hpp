// Colours, directions and widths, for both kinds of picture.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/families/flow/board.hpp"

namespace brood::flow {

struct Colour {
  std::string_view initial;
  int terminal;  // Of xterm's 256.
  std::string_view svg;
};

// Pipes with no colour of their own take the unclaimed ones, and then all of them, in turn.
std::vector<const Colour*> choose_colours(const Board& board);

enum Side { north, east, south, west };
inline constexpr std::array<int, 4> side_x = {0, 1, 0, -1};
inline constexpr std::array<int, 4> side_y = {-1, 0, 1, 0};

// The side by which a pipe leaves `cell` for `next`. A warp leads away from its other end, as round the back.
Side side_towards(const Board& board, int cell, int next);

// How wide a pipe's name is on a terminal.
int columns_of(std::string_view name);

}  // namespace brood::flow

#include "engine/families/flow/drawing.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace brood::flow {
namespace {

constexpr std::array<Colour, 16> palette = {{
    {"R", 196, "#f03e3e"},
    {"G", 34, "#2f9e44"},
    {"B", 33, "#3b7bff"},
    {"Y", 220, "#ffd43b"},
    {"O", 208, "#fd7e14"},
    {"C", 51, "#22d3ee"},
    {"M", 201, "#f04ee0"},
    {"m", 130, "#b5651d"},
    {"P", 135, "#a463f2"},
    {"W", 253, "#f1f3f5"},
    {"A", 245, "#98a0a8"},
    {"g", 118, "#94ee3d"},
    {"T", 180, "#d2b48c"},
    {"b", 111, "#9ab8ff"},
    {"c", 30, "#14a3a0"},
    {"p", 218, "#ffb3d1"},
}};

}  // namespace

std::vector<const Colour*> choose_colours(const Board& board) {
  std::vector<const Colour*> spare;
  for (const Colour& colour : palette) {
    if (std::ranges::find(board.pipes, colour.initial, &Pipe::name) == board.pipes.end())
      spare.push_back(&colour);
  }
  std::vector<const Colour*> colours;
  std::size_t taken = 0;
  for (const Pipe& pipe : board.pipes) {
    const Colour* colour = std::ranges::find(palette, pipe.name, &Colour::initial);
    if (colour == palette.end()) {
      colour = taken < spare.size() ? spare[taken] : &palette[taken % palette.size()];
      ++taken;
    }
    colours.push_back(colour);
  }
  return colours;
}

Side side_towards(const Board& board, int cell, int next) {
  const bool forward = (next > cell) == board.are_neighbours(cell, next);
  return board.in_one_row(cell, next) ? (forward ? east : west) : (forward ? south : north);
}

int columns_of(std::string_view name) {
  utf8proc_int32_t code_point = 0;
  const auto size = static_cast<utf8proc_ssize_t>(name.size());
  const bool one_character =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), size, &code_point) == size;
  return one_character ? utf8proc_charwidth(code_point) : static_cast<int>(size);
}

}  // namespace brood::flow

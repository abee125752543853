#include "engine/families/flow/routes.hpp"

#include <algorithm>

namespace brood::flow {

Routes::Routes(const Board& board, const search::Solution& solution)
    : board_(board), links_(solution), owners_(board.cells), starts_(board.pipes.size() + 1) {
  if (solution.empty()) return;
  for (std::size_t warp = 0; warp < board.warps.size(); ++warp) {
    if (solution[board.size() + warp] == 0) continue;
    jumps_.push_back(board.warps[warp]);
    jumps_.emplace_back(board.warps[warp].second, board.warps[warp].first);
  }
  std::ranges::sort(jumps_);

  if (board.has_bridges) {
    follow_across_bridges();
  } else {
    follow_by_sums();
  }
}

// A cell inside a pipe has two linked neighbours, so their sum less the one before is the next. This takes no
// branch, where `step` takes one that cannot be predicted.
void Routes::follow_by_sums() {
  const int size = board_.size(), width = board_.width;
  int* const sums = owners_.data();  // Borrowed until the routes are known.
  const std::uint8_t* const links = links_.data();
  const auto linked = [links](int cell, Link link) { return -static_cast<int>((links[cell] & link) != 0); };
  for (int cell = 0; cell < size; ++cell)
    sums[cell] = (linked(cell, link_east) & (cell + 1)) + (linked(cell, link_south) & (cell + width));
  for (int cell = 0; cell + 1 < size; ++cell) sums[cell + 1] += linked(cell, link_east) & cell;
  for (int cell = 0; cell + width < size; ++cell) sums[cell + width] += linked(cell, link_south) & cell;
  for (const auto& [from, to] : jumps_) sums[from] += to;

  cells_.resize(size);
  int* next = cells_.data();
  for (int pipe = 0; pipe < std::ssize(board_.pipes); ++pipe) {
    const auto [first, last] = board_.pipes[pipe].ends;
    for (int before = 0, cell = first; cell != last; before = std::exchange(cell, sums[cell] - before))
      *next++ = cell;
    *next++ = last;
    starts_[pipe + 1] = static_cast<int>(next - cells_.data());
  }
  owners_ = board_.cells;
  for (int pipe = 0; pipe < std::ssize(board_.pipes); ++pipe) {
    for (const int cell : of(pipe)) owners_[cell] = pipe;
  }
}

void Routes::follow_across_bridges() {
  cells_.reserve(board_.size());
  for (int pipe = 0; pipe < std::ssize(board_.pipes); ++pipe) {
    const auto [first, last] = board_.pipes[pipe].ends;
    for (int before = first, cell = first; cell != last; before = std::exchange(cell, step(before, cell))) {
      cells_.push_back(cell);
      if (owners_[cell] == Board::empty) owners_[cell] = pipe;
    }
    cells_.push_back(last);
    starts_[pipe + 1] = static_cast<int>(cells_.size());
  }
}

inline int Routes::step(int before, int cell) const {
  const int width = board_.width;
  const bool on_bridge = board_.cells[cell] == Board::bridge;
  const auto is_onward = [&](int next) {
    return next != before && (!on_bridge || board_.in_one_row(before, cell) == board_.in_one_row(cell, next));
  };
  if ((links_[cell] & link_east) != 0 && is_onward(cell + 1)) return cell + 1;
  if ((links_[cell] & link_south) != 0 && is_onward(cell + width)) return cell + width;
  if (cell > 0 && (links_[cell - 1] & link_east) != 0 && is_onward(cell - 1)) return cell - 1;
  if (cell >= width && (links_[cell - width] & link_south) != 0 && is_onward(cell - width))
    return cell - width;
  auto jump = std::ranges::lower_bound(jumps_, CellPair(cell, 0));
  while (!is_onward(jump->second)) ++jump;
  return jump->second;
}

bool Routes::run_beside_themselves() const {
  const int width = board_.width;
  const auto unlinked = [&](int cell, int next, Link link) {
    return static_cast<int>(owners_[cell] == owners_[next]) & static_cast<int>(owners_[cell] >= 0) &
           static_cast<int>((links_[cell] & link) == 0);
  };
  int found = 0;
  for (int cell = 0; cell + width < board_.size(); ++cell) found |= unlinked(cell, cell + width, link_south);
  for (int row = 0; row < board_.size(); row += width) {
    for (int cell = row; cell + 1 < row + width; ++cell) found |= unlinked(cell, cell + 1, link_east);
  }
  return found != 0;
}

}  // namespace brood::flow

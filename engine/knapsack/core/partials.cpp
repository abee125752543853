#include "engine/knapsack/core/partials.hpp"

#include <array>

#include "kernels/knapsack/rows.hpp"

namespace brood::knapsack {
namespace {

constexpr std::int64_t no_value = INT64_MIN / 2;
constexpr auto cell_block = static_cast<std::int64_t>(kernels::row_block);

// Rules out most blocks of cells in a few instructions, by one of a prospect's two lines, rounded down.
class Screen {
 public:
  Screen(const Prospect& prospect, Entry rate)
      : prospect_(prospect), rate_(rate.weight != 0 ? rate : prospect.add) {
    const std::int64_t slope =
        std::min((std::int64_t{rate_.value} << 8) / rate_.weight, std::int64_t{1} << 24);
    for (std::int64_t cell = 0; cell < cell_block; ++cell)
      rises_[cell] = static_cast<std::int32_t>(cell * slope >> 8);
  }

  // Whether some cell of the block is of use.
  bool admits(const std::int32_t* cells, std::int64_t weight, std::int64_t value_offset) const {
    // The division may round up, by less than one, to a whole number that a value must then reach as well.
    const std::int64_t least =
        prospect_.wanted + (weight - prospect_.room) * rate_.value / rate_.weight - value_offset;
    const auto narrow = static_cast<std::int32_t>(std::clamp<std::int64_t>(least, INT32_MIN, INT32_MAX));
    int passing = 0;
    for (std::int64_t cell = 0; cell < cell_block; ++cell)
      passing += cells[cell] - rises_[cell] >= narrow ? 1 : 0;
    for (std::int64_t cell = 0; passing != 0 && cell < cell_block; ++cell) {
      if (cells[cell] - rises_[cell] >= narrow && prospect_.admits(weight + cell, cells[cell] + value_offset))
        return true;
    }
    return false;
  }

 private:
  const Prospect& prospect_;
  Entry rate_;
  std::array<std::int32_t, cell_block> rises_;
};

}  // namespace

// Most flipped solutions are of no use, so they are sifted first, and the merge's branches are predictable.
void PartialList::branch(Entry flip, int sign, const Prospect& prospect) {
  if (spare_.size() < 2 * size_) spare_.resize(4 * size_ + 32);
  const Prospect local = prospect;
  // They wait behind the room of the others, where the output cannot overtake them.
  Partial *const first_flipped = spare_.data() + size_, *end_flipped = first_flipped;
  for (const Partial& partial : list()) {
    const Partial flipped = {partial.weight + sign * flip.weight, partial.value + sign * flip.value,
                             partial.node};
    *end_flipped = flipped;
    end_flipped += local.admits(flipped.weight, flipped.value) ? 1 : 0;
  }
  Partial* out = spare_.data();
  const Partial *kept = list_.data(), *const end_kept = kept + size_;
  std::int64_t to_beat = no_value;
  const auto keep = [&](Partial partial) {
    *out = partial;
    out += local.admits(partial.weight, partial.value) & (partial.value > to_beat);
    to_beat = std::max(to_beat, partial.value);
  };
  for (const Partial flipped : std::span(first_flipped, end_flipped)) {
    for (; kept != end_kept && kept->weight - flipped.weight < (kept->value >= flipped.value ? 1 : 0); ++kept)
      keep(*kept);
    if (flipped.value <= to_beat) continue;
    *out++ = {flipped.weight, to_beat = flipped.value, static_cast<std::uint32_t>(nodes_.size())};
    nodes_.push_back({flipped.node, flip.item});
  }
  for (; kept != end_kept; ++kept) keep(*kept);
  size_ = out - spare_.data();
  list_.swap(spare_);
}

const PartialList::Partial* PartialList::best_within(std::int64_t weight) const {
  if (size_ == 0 || list_[0].weight > weight) return nullptr;
  const Partial* partial = list_.data();
  for (std::size_t size = size_; size > 1; size -= size / 2)
    partial += partial[size / 2].weight <= weight ? size / 2 : 0;
  return partial;
}

std::int64_t PartialList::value_within(std::int64_t weight) const {
  const Partial* const partial = best_within(weight);
  return partial != nullptr ? partial->value : no_value;
}

void PartialList::trace(std::int64_t weight, std::vector<std::uint32_t>& items) const {
  for (std::uint32_t node = best_within(weight)->node; node != 0; node = nodes_[node].parent)
    items.push_back(nodes_[node].item);
}

PartialWindow::PartialWindow(const PartialList& start, Kernel kernel)
    : start_(start), kernel_(kernel), first_(cell_block), first_weight_(start.list()[0].weight) {
  const std::span<const PartialList::Partial> list = start.list();
  end_ = first_ + ((list.back().weight - first_weight_) / cell_block + 1) * cell_block;
  cells_.resize(2 * end_);
  for (std::size_t place = 0; place < list.size(); ++place) {
    const std::size_t end =
        place + 1 == list.size() ? end_ : first_ + (list[place + 1].weight - first_weight_);
    std::fill(&cells_[first_ + (list[place].weight - first_weight_)], &cells_[end],
              static_cast<std::int32_t>(list[place].value));
  }
}

// A drop takes the entry out of every solution, and may then add it again.
void PartialWindow::branch(Entry flip, int sign, const Prospect& prospect) {
  if (sign < 0) {
    first_weight_ -= flip.weight;
    value_offset_ -= flip.value;
  }
  const std::size_t old_size = size(), new_size = old_size + (flip.weight / cell_block + 1) * cell_block;
  if (first_ + new_size > cells_.size()) {
    if (first_ != cell_block) std::copy_n(&cells_[first_], old_size, &cells_[cell_block]);
    first_ = cell_block;
    cells_.resize(std::max(cells_.size(), 2 * new_size));
  }
  end_ = first_ + new_size;
  std::int32_t* const cells = &cells_[first_];
  std::fill_n(cells - cell_block, cell_block, INT32_MIN);
  std::fill(cells + old_size, cells + new_size, cells[old_size - 1]);
  const std::size_t blocks = new_size / cell_block;
  steps_.push_back({flip, sign, first_weight_, first_weight_ + static_cast<std::int64_t>(old_size) - 1,
                    decisions_.size()});
  decisions_.resize(decisions_.size() + blocks);
  const kernels::Item item = {flip.weight, flip.value};
  kernels::fill_row<std::int32_t>(
      kernel_, {cells, cells, {&item, 1}, &decisions_[steps_.back().decisions], blocks}, 0, blocks);
  trim(prospect);
}

void PartialWindow::trim(const Prospect& prospect) {
  const Screen light(prospect, prospect.add), heavy(prospect, prospect.drop);
  const auto admits = [&](std::size_t cell) {
    const std::int64_t weight = first_weight_ + static_cast<std::int64_t>(cell - first_);
    return (weight > prospect.room ? heavy : light).admits(&cells_[cell], weight, value_offset_);
  };
  for (; first_ != end_ && !admits(first_); first_ += cell_block) first_weight_ += cell_block;
  while (first_ != end_ && !admits(end_ - cell_block)) end_ -= cell_block;
}

std::int64_t PartialWindow::value_within(std::int64_t weight) const {
  if (first_ == end_ || weight < first_weight_) return no_value;
  return cells_[std::min<std::size_t>(first_ + (weight - first_weight_), end_ - 1)] + value_offset_;
}

void PartialWindow::trace(std::int64_t weight, std::vector<std::uint32_t>& items) const {
  weight = std::min(weight, first_weight_ + static_cast<std::int64_t>(size()) - 1);
  for (const Step& step : std::views::reverse(steps_)) {
    const std::int64_t cell = weight - step.first_weight;
    const bool is_added = (decisions_[step.decisions + cell / cell_block] >> cell % cell_block & 1) != 0;
    if (is_added == (step.sign > 0)) items.push_back(step.flip.item);
    weight = std::min(weight - (is_added ? step.flip.weight : 0), step.old_last_weight);
    if (step.sign < 0) weight += step.flip.weight;
  }
  start_.trace(weight, items);
}

}  // namespace brood::knapsack

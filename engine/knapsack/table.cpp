#include "engine/knapsack/table.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <optional>

#include "engine/core/team.hpp"

namespace brood::knapsack {
namespace {

using kernels::row_block;

// The last block runs past the capacity, where cells may pass the ceiling and wrap. No other cell is made
// from those.
std::size_t cell_bytes(Ceiling ceiling) {
  return ceiling.value <= INT16_MAX ? 2 : ceiling.value <= INT32_MAX ? 4 : 8;
}

// The most threads that a row is worth.
int threads_for(std::size_t blocks) { return static_cast<int>(std::min<std::size_t>(blocks / 512, 1 << 16)); }

// How the table's memory is divided.
struct Shape {
  Shape(const ItemClasses& classes, Ceiling ceiling)
      : blocks(classes.capacity / row_block + 1), row_bytes((blocks + 1) * row_block * cell_bytes(ceiling)) {
    if (classes.items.size() != classes.size()) {
      for (std::size_t item_class = 0; item_class < classes.size(); ++item_class)
        longest_class = std::max(longest_class, classes[item_class].size());
    }
    least_items = std::min(classes.items.size(), std::max<std::size_t>(longest_class, 64));
    class_count = classes.size();
    all_items = classes.items.size();
  }

  // Two rows to work in; when not all decisions are kept, one more for each halving, and the first.
  std::size_t rows(std::size_t items) const {
    return items == all_items ? 2 : 3 + std::bit_width(class_count);
  }
  double bytes(std::size_t items) const {
    return static_cast<double>(rows(items)) * static_cast<double>(row_bytes) +
           4.0 * static_cast<double>(items) * static_cast<double>(blocks);
  }

  std::size_t blocks, row_bytes;
  std::size_t longest_class = 1;
  std::size_t least_items, all_items, class_count;
};

template <class Cell>
class Rows {
 public:
  // `memory` holds shape.bytes(kept_items).
  Rows(const ItemClasses& classes, Ceiling ceiling, const Shape& shape, std::size_t kept_items,
       std::byte* memory, Meter& meter, Selection& best)
      : classes_(classes),
        ceiling_(ceiling),
        blocks_(shape.blocks),
        slice_blocks_(std::max<std::size_t>(1, 2 * meter.stride() / shape.longest_class)),
        kept_items_(kept_items),
        cells_(reinterpret_cast<Cell*>(memory)),
        decisions_(reinterpret_cast<std::uint32_t*>(memory + shape.rows(kept_items) * shape.row_bytes)),
        meter_(meter),
        best_(best),
        row_(row(0)),
        spare_(row(1)),
        end_(classes.size()) {}

  bool solve() {
    best_.drop_all();
    const bool solved = solution(nullptr) && recover(0, classes_.size(), 2);
    std::ranges::reverse(best_.items);
    return solved;
  }

 private:
  Cell* row(std::size_t number) {
    Cell* padding = cells_ + number * (blocks_ + 1) * row_block;
    std::fill_n(padding, row_block, std::numeric_limits<Cell>::min());
    return padding + row_block;
  }

  bool in_time(std::size_t blocks) {
    meter_.count(blocks * row_block);
    unclocked_ += blocks;
    if (unclocked_ < slice_blocks_) return true;
    unclocked_ = 0;
    return !meter_.is_late();
  }

  // Null stands for zeros.
  bool copy(const Cell* from, Cell* to) {
    for (std::size_t first = 0; first < blocks_; first += slice_blocks_) {
      const std::size_t count = std::min(slice_blocks_, blocks_ - first);
      if (from == nullptr) std::fill_n(to + first * row_block, count * row_block, 0);
      if (from != nullptr) std::copy_n(from + first * row_block, count * row_block, to + first * row_block);
      if (!in_time(count)) return false;
    }
    return true;
  }
  bool solution(const Cell* from) { return copy(from, row_); }

  // Decisions are kept from `first_decided` on, if it is given.
  kernels::RowStep<Cell> step(std::size_t item_class, Cell* from, Cell* to,
                              std::optional<std::size_t> first_decided) const {
    return {from, to, classes_[item_class],
            first_decided
                ? decisions_ + (classes_.starts[item_class] - classes_.starts[*first_decided]) * blocks_
                : nullptr,
            blocks_};
  }

  // Adds some classes from `item_class` on with the whole team, each thread a stretch of every row. Returns
  // how many.
  std::size_t add_together(std::size_t item_class, std::size_t end,
                           std::optional<std::size_t> first_decided) {
    if (meter_.context().team == nullptr || threads_for(blocks_) < 2) return 0;
    const std::size_t count =
        std::min(end - item_class, std::max<std::size_t>(1, 32 * slice_blocks_ / blocks_));
    const bool ran = meter_.context().team->try_run(threads_for(blocks_), [&](int rank, int size) {
      Cell *from = row_, *to = spare_;
      const std::size_t first = blocks_ * rank / size, last = blocks_ * (rank + 1) / size;
      for (std::size_t next = item_class; next < item_class + count; ++next, std::swap(from, to)) {
        for (std::size_t block = first; block < last; block += slice_blocks_) {
          if (block != first && meter_.is_late()) late_ = true;
          if (!late_)
            fill_row(meter_.context().kernel, step(next, from, to, first_decided), block,
                     std::min(last, block + slice_blocks_));
        }
        meter_.context().team->meet();
      }
    });
    if (ran && count % 2 == 1) std::swap(row_, spare_);
    return ran ? count : 0;
  }

  // Takes the row from before `first` to after the class before `end`, or less far once the ceiling is
  // reached.
  bool add_classes(std::size_t first, std::size_t end, bool decide) {
    const auto first_decided = decide ? std::optional(first) : std::nullopt;
    if (decide && first < end && (end - first) * blocks_ < std::min<std::size_t>(slice_blocks_, 4096)) {
      fill_rows(meter_.context().kernel, step(first, row_, row_, first),
                std::span(classes_.starts).subspan(first, end - first + 1));
      return in_time((end - first) * blocks_);
    }
    for (std::size_t item_class = first; item_class < std::min(end, end_);) {
      if (const std::size_t count = add_together(item_class, std::min(end, end_), first_decided);
          count != 0) {
        if (late_ || !in_time(count * blocks_)) return false;
        item_class += count;
      } else {
        for (std::size_t top = blocks_; top != 0;) {
          const std::size_t bottom = top - std::min(top, slice_blocks_);
          fill_row(meter_.context().kernel, step(item_class, row_, row_, first_decided), bottom, top);
          if (!in_time(top - bottom)) return false;
          top = bottom;
        }
        ++item_class;
      }
      if (left_ < 0 && row_[ceiling_.weight] == ceiling_.value) end_ = item_class;
    }
    return true;
  }

  // The row stands before `first`. Takes the answer's items among these classes, last first. Where their
  // decisions do not fit, the later half is done first, and the earlier half from a saved row.
  bool recover(std::size_t first, std::size_t end, std::size_t free_row) {
    if (classes_.starts[end] - classes_.starts[first] > kept_items_) {
      const std::size_t middle = (first + end) / 2;
      Cell* saved = row(free_row);
      if (!copy(row_, saved) || !add_classes(first, middle, false)) return false;
      if (middle < end_ && !recover(middle, end, free_row + 1)) return false;
      return solution(saved) && recover(first, middle, free_row);
    }
    if (!add_classes(first, end, true)) return false;
    // The first to get here has the last row. Its cells never fall, so the least weight of the best value is
    // here:
    if (left_ < 0) left_ = std::lower_bound(row_, row_ + classes_.capacity, row_[classes_.capacity]) - row_;
    std::size_t left = left_;
    const std::uint32_t* const starts = classes_.starts.data();
    const Item* const items = classes_.items.data();
    for (std::size_t item_class = std::min(end, end_); item_class-- > first;) {
      for (std::uint32_t item = starts[item_class + 1]; item-- > starts[item_class];) {
        // One branch, as whether the item fits could not be predicted.
        const std::uint32_t word = decisions_[(item - starts[first]) * blocks_ + left / row_block];
        if ((word >> left % row_block &
             static_cast<std::uint32_t>(items[item].weight <= static_cast<std::int64_t>(left))) == 0)
          continue;
        best_.take(classes_, item);
        left -= items[item].weight;
        break;
      }
    }
    left_ = static_cast<std::int64_t>(left);
    return true;
  }

  const ItemClasses& classes_;
  const Ceiling ceiling_;
  const std::size_t blocks_;
  const std::size_t slice_blocks_;  // Between looks at the clock.
  const std::size_t kept_items_;
  Cell* const cells_;
  std::uint32_t* const decisions_;
  Meter& meter_;
  Selection& best_;
  Cell* row_;
  Cell* spare_;
  std::size_t end_;         // No later class is needed.
  std::int64_t left_ = -1;  // The weight of the answer's items that are still to be found.
  std::size_t unclocked_ = 0;
  std::atomic<bool> late_ = false;
};

}  // namespace

double Table::least_bytes(const ItemClasses& classes, Ceiling ceiling) {
  const Shape shape(classes, ceiling);
  return std::min(shape.bytes(shape.least_items), shape.bytes(shape.all_items));
}

int Table::threads(const ItemClasses& classes, const Meter& meter) {
  const Team* const team = meter.context().team;
  return team != nullptr ? team->available(threads_for(classes.capacity / row_block + 1)) : 1;
}

bool Table::solve(const ItemClasses& classes, Ceiling ceiling, Meter& meter, Selection& best) {
  const Shape shape(classes, ceiling);
  std::size_t kept_items =
      std::clamp(meter.most_bytes() / (4 * shape.blocks), shape.least_items, shape.all_items);
  if (shape.bytes(shape.all_items) <= shape.bytes(kept_items)) kept_items = shape.all_items;

  Reservation reservation(meter.memory());
  std::unique_ptr<std::byte[]> large;
  if (shape.bytes(kept_items) > small_bytes) {
    while (shape.bytes(kept_items) > 0x1p50 ||
           !reservation.resize(static_cast<std::size_t>(shape.bytes(kept_items)))) {
      if (kept_items == shape.least_items) return false;
      kept_items = std::max(kept_items / 2, shape.least_items);
    }
    large = std::make_unique_for_overwrite<std::byte[]>(reservation.bytes() + 64);
  } else if (!small_) {
    small_ = std::make_unique_for_overwrite<std::byte[]>(small_bytes + 64);
  }
  std::byte* memory = large ? large.get() : small_.get();
  memory += -reinterpret_cast<std::uintptr_t>(memory) % 64;

  if (cell_bytes(ceiling) == 2)
    return Rows<std::int16_t>(classes, ceiling, shape, kept_items, memory, meter, best).solve();
  if (cell_bytes(ceiling) == 4)
    return Rows<std::int32_t>(classes, ceiling, shape, kept_items, memory, meter, best).solve();
  return Rows<std::int64_t>(classes, ceiling, shape, kept_items, memory, meter, best).solve();
}

}  // namespace brood::knapsack

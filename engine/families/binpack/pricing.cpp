#include "engine/families/binpack/pricing.hpp"

#include <cmath>
#include <limits>

#include "kernels/knapsack/rows.hpp"

namespace brood::binpack {
namespace {

constexpr std::size_t most_table_cells = 1 << 24;
// With more copies, prices of 30 bits would lose a noticeable part of a bin.
constexpr std::int64_t most_copies_for_narrow_cells = 20'000;

}  // namespace

template <class Cell>
class Pricing::Round {
 public:
  Round(Pricing& pricing, std::vector<Cell>& table, const Subproblem& subproblem,
        std::span<const double> prices)
      : pricing_(pricing),
        meter_(pricing.meter_),
        table_(table),
        subproblem_(subproblem),
        capacity_(subproblem.order().capacity),
        most_waste_(subproblem.most_waste()) {
    scale_prices(prices);
    fill_table();
  }

  // The best pattern for each item as the largest of its bin: such columns differ much from each other.
  Result best_patterns() {
    Result result;
    const std::uint64_t budget = unit_ == 1 ? 200 : 200 + table_.size() / 16 / items_.size();
    std::int64_t most = 0;
    bool cut_short = false;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const std::int64_t ceiling = ceiling_with_largest(item);
      if (ceiling <= worth_a_bin_) {
        most = std::max(most, ceiling);
        continue;
      }
      // A table of exact weights leads straight to the best pattern, unless that is excluded.
      const bool may_give_up = !result.patterns.empty() || can_refine();
      bool finished = unit_ == 1 && search(item, ceiling - 1, budget, true) && !best_.empty();
      if (!finished) finished = search(item, worth_a_bin_, budget, may_give_up);
      most = std::max(most, finished ? to_beat_ : ceiling);
      cut_short |= !finished && best_.empty();
      if (!best_.empty()) result.patterns.push_back(best_);
    }
    wants_finer_table_ = can_refine() && cut_short && result.patterns.size() <= items_.size() / 32;
    Int128 total = 0;
    for (const Item& item : items_) total += Int128{item.value} * subproblem_.demands()[item.place];
    most_worth_ = most;
    total_worth_ = total;
    const Int128 bound = most > 0 ? (total + most - 1) / most : total > 0 ? INT64_MAX : 0;
    result.bound = static_cast<std::int64_t>(std::min<Int128>(bound, INT64_MAX));
    return result;
  }
  bool wants_finer_table() const { return wants_finer_table_; }

  std::optional<std::vector<Pattern>> shortlist(std::size_t most) {
    best_patterns();
    const Int128 least = most_worth_ - (Int128{subproblem_.bins()} * most_worth_ - total_worth_);
    const auto to_beat = static_cast<std::int64_t>(std::clamp<Int128>(least - 1, -1, most_worth_));
    listed_.emplace();
    most_listed_ = most;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (!search(item, to_beat, 20 * most, true)) return std::nullopt;
    }
    return std::move(listed_);
  }

  std::optional<Pattern> any_pattern() {
    search(0, -1, 0, false);
    return best_.empty() ? std::nullopt : std::optional(best_);
  }

 private:
  struct Item {
    std::uint32_t place;
    std::int64_t size, most_copies, value;
  };
  static constexpr Cell unreachable = std::numeric_limits<Cell>::min();

  bool can_refine() const { return unit_ > 1 && pricing_.cells_ < most_table_cells; }

  void scale_prices(std::span<const double> prices) {
    const Order& order = subproblem_.order();
    for (std::uint32_t place = 0; place < order.size(); ++place) {
      const std::int64_t copies = std::min(subproblem_.demands()[place], capacity_ / order.sizes[place]);
      if (copies > 0) items_.push_back({place, order.sizes[place], copies, 0});
    }
    unit_ = 1 + capacity_ / std::max<std::int64_t>(pricing_.cells_ / items_.size(), 2);
    // No cell of the table is above `most`: an item's price is at most `density` for each cell that it takes.
    const auto price = [&](const Item& item) {
      return prices[item.place] > 0 ? std::min(prices[item.place], 8.0) : 0;
    };
    double density = 0, weightless = 0, all = 0;
    for (const Item& item : items_) {
      const double worth = price(item) * static_cast<double>(item.most_copies);
      const std::int64_t cells = item.size / unit_;
      all += worth;
      if (cells == 0) weightless += worth;
      if (cells != 0) density = std::max(density, price(item) / static_cast<double>(cells));
    }
    const std::int64_t width = capacity_ / unit_ + kernels::row_block;
    const double most = std::max(1.0, std::min(all, weightless + density * static_cast<double>(width)));
    const double scale = std::ldexp(1 / most, std::numeric_limits<Cell>::digits - 1);
    for (Item& item : items_) item.value = static_cast<std::int64_t>(price(item) * scale);
    worth_a_bin_ = static_cast<std::int64_t>(scale * (1 + (sizeof(Cell) == 4 ? 1e-8 : 1e-10)));
  }

  // A cell of row i is at least what the items from i on can be worth in that room, if they fill it but for
  // the allowed waste. It is negative if they cannot.
  const Cell* row(std::size_t item) const { return table_.data() + item * stride_ + kernels::row_block; }
  Cell* row(std::size_t item) { return table_.data() + item * stride_ + kernels::row_block; }
  std::int64_t cell_of(std::int64_t room) const { return unit_ == 1 ? room : room / unit_; }

  void fill_table() {
    const std::size_t blocks = capacity_ / unit_ / kernels::row_block + 1;
    stride_ = (blocks + 1) * kernels::row_block;
    const std::size_t cells = (items_.size() + 1) * stride_;
    if (cells > table_.size()) {
      knapsack::hold(pricing_.reservation_,
                     pricing_.reservation_.bytes() + (cells - table_.size()) * sizeof(Cell));
      table_ = std::vector<Cell>();
    }
    if (table_.empty()) meter_.resize(table_, cells);
    // Rounding hides less than one cell of each item in a bin.
    const std::int64_t hidden = unit_ == 1 ? 0 : std::min(capacity_ / items_.back().size, capacity_ / unit_);
    Cell* const last = row(items_.size());
    std::fill_n(last - kernels::row_block, stride_, unreachable);
    std::fill_n(last, std::min<std::int64_t>(most_waste_ / unit_ + hidden + 1, blocks * kernels::row_block),
                0);
    for (std::size_t item = items_.size(); item-- > 1;) {
      // A larger item is in the bin already.
      const std::size_t used = cell_of(capacity_ - items_[item - 1].size) / kernels::row_block + 1;
      std::fill_n(row(item) - kernels::row_block, kernels::row_block, unreachable);
      const Cell* from = row(item + 1);
      for (std::int64_t left = items_[item].most_copies, copies = 1; left > 0; left -= copies, copies *= 2) {
        copies = std::min(copies, left);
        const kernels::Item bundle = {copies * (items_[item].size / unit_), copies * items_[item].value};
        kernels::fill_row<Cell>(meter_.context().kernel, {from, row(item), {&bundle, 1}, nullptr, 0}, 0,
                                used);
        from = row(item);
        meter_.spend(used);
      }
    }
  }

  std::int64_t ceiling_with_largest(std::size_t item) {
    const auto [place, size, most_copies, value] = items_[item];
    std::int64_t ceiling = -1;
    for (std::int64_t copies = 1; copies <= most_copies; ++copies) {
      meter_.spend();
      if (const Cell rest = row(item + 1)[cell_of(capacity_ - copies * size)]; rest >= 0)
        ceiling = std::max(ceiling, copies * value + rest);
    }
    return ceiling;
  }

  // Sets `best_` to the best pattern above `to_beat` that starts with the item. False if it gave up, which it
  // does after `budget` steps if it may, or if it has found a pattern.
  bool search(std::size_t item, std::int64_t to_beat, std::uint64_t budget, bool may_give_up) {
    best_.clear();
    pattern_.clear();
    to_beat_ = to_beat;
    steps_left_ = static_cast<std::int64_t>(budget);
    may_give_up_ = may_give_up;
    return take(item, capacity_, 0);
  }

  // False if the list is full.
  bool keep(std::int64_t worth) {
    if (listed_) {
      listed_->push_back(pattern_);
      return listed_->size() <= most_listed_;
    }
    to_beat_ = worth;
    best_ = pattern_;
    return true;
  }

  bool take(std::size_t item, std::int64_t room, std::int64_t worth) {
    const auto [place, size, most_copies, value] = items_[item];
    for (std::int64_t copies = most_copies == 1 ? 1 : std::min(most_copies, room / size); copies > 0;
         --copies) {
      meter_.spend();
      const std::int64_t left = room - copies * size, gained = worth + copies * value, cell = cell_of(left);
      const auto promises = [&](std::size_t next) {
        return row(next)[cell] >= 0 && gained + row(next)[cell] > to_beat_;
      };
      if (!promises(item + 1)) continue;
      if (--steps_left_ < 0 && (may_give_up_ || !best_.empty())) return false;
      pattern_.push_back({place, copies});
      std::size_t next = std::partition_point(items_.begin() + item + 1, items_.end(),
                                              [&](const Item& other) { return other.size > left; }) -
                         items_.begin();
      for (; next < items_.size() && promises(next); ++next) {
        if (!take(next, left, gained)) return false;
      }
      if (gained > to_beat_ && left <= most_waste_ && !subproblem_.is_excluded(pattern_)) {
        if (!keep(gained)) return false;
      }
      pattern_.pop_back();
    }
    return true;
  }

  Pricing& pricing_;
  Meter& meter_;
  std::vector<Cell>& table_;
  const Subproblem& subproblem_;
  std::int64_t capacity_, most_waste_, unit_ = 1, worth_a_bin_ = 0;
  std::vector<Item> items_;  // Those still in demand, largest first.
  std::size_t stride_ = 0;
  bool wants_finer_table_ = false;

  Pattern pattern_, best_;
  std::int64_t to_beat_ = 0, steps_left_ = 0;
  bool may_give_up_ = false;
  std::int64_t most_worth_ = 0;
  Int128 total_worth_ = 0;
  std::optional<std::vector<Pattern>> listed_;  // If all above `to_beat_` are wanted, and not the best.
  std::size_t most_listed_ = 0;
};

Pricing::Pricing(Meter& meter, std::size_t first_cells)
    : meter_(meter), reservation_(meter.memory()), cells_(first_cells) {}

Pricing::Result Pricing::price(const Subproblem& subproblem, std::span<const double> prices) {
  const auto with = [&](auto& table) {
    while (true) {
      Round round(*this, table, subproblem, prices);
      Result result = round.best_patterns();
      if (round.wants_finer_table()) cells_ *= 2;
      if (!round.wants_finer_table() || !result.patterns.empty()) return result;
    }
  };
  std::int64_t copies = 0;
  for (const std::int64_t demand : subproblem.demands()) copies += demand;
  return copies <= most_copies_for_narrow_cells ? with(narrow_table_) : with(wide_table_);
}

std::optional<std::vector<Pattern>> Pricing::shortlist(const Subproblem& subproblem,
                                                       std::span<const double> prices, std::size_t most) {
  return Round(*this, wide_table_, subproblem, prices).shortlist(most);
}

std::optional<Pattern> Pricing::any_pattern(const Subproblem& subproblem) {
  return Round(*this, narrow_table_, subproblem, std::vector<double>(subproblem.order().size()))
      .any_pattern();
}

}  // namespace brood::binpack

#include "engine/knapsack/dimensions/tableau.hpp"

#include <cmath>

#include "kernels/knapsack/tableau.hpp"

namespace brood::knapsack {
namespace {

constexpr double least_rate = 1e-8, least_excess = 1e-8, least_fraction = 1e-6;

// For numbers below 2^51.
double nearest_whole(double number) { return (number + 0x1.8p52) - 0x1.8p52; }

double whole_below(double number) {
  const double nearest = nearest_whole(number);
  return nearest > number ? nearest - 1 : nearest;
}

}  // namespace

Tableau::Shared::Shared(const Program& whole, Meter& work)
    : program(whole),
      meter(work),
      fixed(whole.kinds()),
      candidates(whole.kinds() + whole.rows()),
      scratch(whole.kinds() + whole.rows()) {}

// The slacks are basic, and every kind stands at its upper bound, as its value is positive.
void Tableau::load(const Region& region) {
  const Program& program = shared_->program;
  ids_.clear();
  variables_.clear();
  entries_.clear();
  levels_.assign(height(), 0);
  room_.assign(height(), 0);
  std::ranges::fill(shared_->fixed, 0);
  bound_ = region.bound;
  for (std::size_t row = 0; row < rows(); ++row) {
    ids_.push_back(program.kinds() + row);
    variables_.push_back({0, program.capacity(row), program.unit(ids_[row]), 1});
    levels_[row] = room_[row] = program.capacity(row);
  }
  for (const auto& [id, low, high] : region.ranges) {
    const double* const weights = program.column(id);
    for (std::size_t row = 0; row <= rows() && low != 0; ++row) room_[row] -= low * weights[row];
    const Variable variable = {static_cast<double>(low), static_cast<double>(high), 1, -1};
    if (id >= program.kinds()) {
      variables_[id - program.kinds()] = variable;
      continue;
    }
    for (std::size_t row = 0; row < rows(); ++row) levels_[row] -= high * weights[row];
    levels_[rows()] += high * program.cost(id);
    shared_->fixed[id] = low;
    if (low == high) continue;
    ids_.push_back(id);
    variables_.push_back(variable);
    entries_.resize(entries_.size() + height());
    double* const entries = column(ids_.size() - 1);
    for (std::size_t row = 0; row < rows(); ++row) entries[row] = -weights[row] * variables_[row].unit;
    entries[rows()] = program.cost(id);
  }
  for (std::size_t row = 0; row < rows(); ++row) levels_[row] *= variables_[row].unit;
  shared_->meter.count(region.ranges.size() * height() / 16);
}

void Tableau::flip(std::size_t place) {
  double* const entries = column(place);
  const double range = variables_[place].range();
  for (std::size_t row = 0; row < levels_.size(); ++row) {
    levels_[row] -= range * entries[row];
    entries[row] = -entries[row];
  }
  variables_[place].sign = -variables_[place].sign;
}

// The row's variable leaves for its lower bound if the direction is 1, and for its upper if it is -1.
void Tableau::exchange(std::size_t row, std::size_t place, double direction) {
  double* const entries = column(place);
  Variable &leaving = variables_[row], &entering = variables_[place];
  leaving.sign = direction;
  const double inverse = 1 / entries[row], move = (levels_[row] - leaving.bound() * leaving.unit) * inverse;
  double* const pivot = shared_->pivot.data();
  for (std::size_t other = 0; other < levels_.size(); ++other) {
    levels_[other] -= move * entries[other];
    pivot[other] = entries[other] * inverse;
    entries[other] = 0;
  }
  levels_[row] = entering.bound() * entering.unit + entering.sign * move;
  pivot[row] = 1 - entering.sign * inverse;
  entries[row] = direction;
  kernels::pivot_columns(shared_->meter.context().kernel, {entries_.data(), ids_.size() - rows(), height()},
                         row, pivot);
  std::swap(leaving, entering);
  std::swap(ids_[row], ids_[place]);
}

// The prices of the basis, after the duals have moved along a row.
void Tableau::suggest_prices(std::size_t row, double move) {
  Heights& prices = shared_->prices;
  const std::uint32_t kinds = shared_->program.kinds();
  std::fill_n(prices.begin(), height(), 0);
  const double* entries = entries_.data();
  for (std::size_t place = rows(); place < ids_.size(); ++place, entries += levels_.size()) {
    if (ids_[place] < kinds) continue;
    prices[ids_[place] - kinds] =
        (entries[rows()] + move * entries[row]) * variables_[place].sign * variables_[place].unit;
  }
  if (ids_[row] >= kinds) prices[ids_[row] - kinds] = move * variables_[row].unit;
}

// Sends the variable that is farthest out of its bounds to the one that it breaks. The duals move past as
// many reduced costs as can switch bounds without mending the row. It stops short once the objective misses
// the target. Unless it pivots, it suggests prices.
Tableau::Step Tableau::step() {
  const std::size_t cost = rows(), places = ids_.size(), stride = height();
  std::size_t row = cost;
  double excess = least_excess;
  for (std::size_t other = 0; other < cost; ++other) {
    const Variable& basic = variables_[other];
    const double beyond =
        std::max(basic.low * basic.unit - levels_[other], levels_[other] - basic.high * basic.unit);
    row = beyond > excess ? other : row;
    excess = std::max(excess, beyond);
  }
  if (row == cost) {
    suggest_prices(0, 0);
    return Step::optimal;
  }
  const double direction = levels_[row] < variables_[row].low * variables_[row].unit ? 1 : -1;
  using Candidate = Shared::Candidate;
  Candidate* const first = shared_->candidates.data();
  Candidate* end = first;
  const double* entries = entries_.data();
  for (std::uint32_t place = cost; place < places; ++place, entries += stride) {
    *end = {entries[cost], -direction * entries[row], place};
    end += end->rate > least_rate ? 1 : 0;
  }
  for (Candidate* candidate = first; candidate != end; ++candidate) candidate->ratio /= candidate->rate;
  const auto later = [](const Candidate& a, const Candidate& b) {
    return a.ratio != b.ratio ? a.ratio > b.ratio : a.place > b.place;
  };
  Candidate* const passed_end = end;
  constexpr int most_scans = 12;  // Then a heap is quicker.
  double lead = levels_[cost] - static_cast<double>(shared_->target), move = 0;
  for (int passed = 0; end != first; ++passed) {
    if (passed == most_scans) std::make_heap(first, end, later);
    if (passed >= most_scans) {
      std::pop_heap(first, end, later);
    } else {
      std::size_t least = 0;
      double ratio = first->ratio;
      for (std::size_t index = 1; first + index != end; ++index) {
        least = first[index].ratio < ratio ? index : least;
        ratio = std::min(ratio, first[index].ratio);
      }
      std::swap(first[least], end[-1]);
    }
    const auto [ratio, rate, place] = *--end;
    lead -= (ratio - move) * excess;
    move = ratio;
    if (lead < -margin()) {
      suggest_prices(row, direction * move);
      return Step::below_target;
    }
    const double left = excess - rate * variables_[place].range();
    if (left > least_excess) {
      excess = left;
      continue;
    }
    for (const Candidate* flipped = end + 1; flipped != passed_end; ++flipped) flip(flipped->place);
    exchange(row, place, direction);
    return Step::pivoted;
  }
  // Nothing mends the row, so the duals can move without end.
  suggest_prices(row, direction * (move + (2 * std::abs(lead) + 4 * margin() + 1) / excess));
  return Step::below_target;
}

// Rounds the suggested prices, and a multiplier for the values, to whole numbers. Returns the bound less the
// target, and leaves each place's reduced cost, negated, in `scratch`; all times that multiplier. No sum
// reaches 2^53, so doubles hold them exactly.
double Tableau::sum_bound() {
  const Program& program = shared_->program;
  Heights& prices = shared_->prices;
  const std::size_t cost = rows();
  double size = program.total(cost) + 1;
  for (std::size_t row = 0; row < cost; ++row) size += std::abs(prices[row]) * (program.total(row) + 1);
  if (!(size < 0x1p200)) {
    std::fill_n(prices.begin(), cost, 0);
    size = program.total(cost) + 1;
  }
  // A multiple of 60 keeps simple fractions exact. With no multiplier, the prices can show that nothing fits.
  const double scale = 0x1p49 / size, multiplier = 60 * whole_below(scale / 60);
  const double factor = multiplier > 0 ? multiplier : scale;
  double gap = -multiplier * (room_[cost] + static_cast<double>(shared_->target));
  for (std::size_t row = 0; row < cost; ++row)
    gap += (prices[row] = nearest_whole(prices[row] * factor)) * room_[row];
  prices[cost] = -multiplier;
  double* const losses = shared_->scratch.data();
  kernels::price_columns(shared_->meter.context().kernel, program.column(0), height(), ids_.data(),
                         ids_.size(), prices.data(), losses);
  // |x| - x is twice the positive part of -x, without a branch.
  double gains = 0;
  for (std::size_t place = 0; place < ids_.size(); ++place)
    gains += (std::abs(losses[place]) - losses[place]) * (variables_[place].high - variables_[place].low);
  return gap + gains / 2;
}

void Tableau::raise_low(std::size_t place, double low) {
  const double* const weights = shared_->program.column(ids_[place]);
  const double more = low - std::exchange(variables_[place].low, low);
  for (std::size_t row = 0; row < room_.size(); ++row) room_[row] -= more * weights[row];
}

// A slack stays, as its reduced cost is its row's price.
void Tableau::drop(std::size_t place) {
  if (ids_[place] >= shared_->program.kinds()) return;
  shared_->fixed[ids_[place]] = static_cast<std::int32_t>(variables_[place].low);
  const std::size_t last = ids_.size() - 1;
  if (place != last) std::copy_n(column(last), height(), column(place));
  ids_[place] = ids_[last];
  variables_[place] = variables_[last];
  ids_.pop_back();
  variables_.pop_back();
  entries_.resize(entries_.size() - height());
}

// Each copy that goes against its reduced cost comes off the bound, so the gap limits their number.
void Tableau::fix_by_reduced_costs(double gap) {
  for (std::size_t place = ids_.size(); place-- > rows();) {
    Variable& variable = variables_[place];
    const double loss = shared_->scratch[place] * variable.sign;
    if (loss * (variable.high - variable.low) > gap && shared_->program.is_integer(ids_[place])) {
      const std::int64_t allowed =
          loss > gap ? 0 : static_cast<std::int64_t>(gap) / static_cast<std::int64_t>(loss);
      if (variable.sign > 0) variable.high = variable.low + static_cast<double>(allowed);
      if (variable.sign < 0) raise_low(place, variable.high - static_cast<double>(allowed));
    }
    if (variable.low == variable.high) drop(place);
  }
}

bool Tableau::narrow() {
  const std::size_t work = 1 + entries_.size() / 256;
  // After so many steps it may be cycling.
  for (std::size_t steps = 50 + 20 * rows();; --steps) {
    shared_->meter.spend(work);
    if (step() != Step::pivoted) break;
    if (steps != 0) continue;
    suggest_prices(0, 0);
    break;
  }
  const double gap = sum_bound(), multiplier = -shared_->prices[rows()];
  if (gap < 0) return false;
  if (multiplier > 0) {
    const std::int64_t lead = static_cast<std::int64_t>(gap) / static_cast<std::int64_t>(multiplier);
    bound_ = std::min(bound_, shared_->program.bound_for(shared_->target + lead));
  }
  fix_by_reduced_costs(gap);
  return true;
}

// The number of copies comes first, as fixing it tightens the bound most. Otherwise the choice is by what the
// first pivot of each child would cost (Driebeek's penalties).
std::optional<Tableau::Split> Tableau::choose_split() {
  const Program& program = shared_->program;
  const std::size_t cost = rows();
  double* const factors = shared_->scratch.data();
  for (std::size_t place = cost; place < ids_.size(); ++place) {
    factors[place] =
        variables_[place].low == variables_[place].high ? 0 : 1 / (std::abs(column(place)[cost]) + 1e-9);
  }
  kernels::find_extremes(shared_->meter.context().kernel, {entries_.data(), ids_.size() - cost, height()},
                         factors + cost, shared_->highest.data(), shared_->lowest.data());
  const double lead = std::max(levels_[cost] - static_cast<double>(shared_->target), 0.0) + 1e-3;
  std::optional<Split> best;
  double best_score = -1;
  for (std::uint32_t row = 0; row < cost; ++row) {
    const Variable& basic = variables_[row];
    if (!program.is_integer(ids_[row]) || !(levels_[row] > basic.low && levels_[row] < basic.high)) continue;
    const double floor = whole_below(levels_[row]), fraction = levels_[row] - floor;
    if (std::min(fraction, 1 - fraction) < least_fraction) continue;
    const double down = std::min(fraction / (shared_->highest[row] + 1e-30), lead);
    const double up = std::min((1 - fraction) / (1e-30 - shared_->lowest[row]), lead);
    if (ids_[row] == program.count_slack()) return Split{row, floor, up < down};
    const double score = down * up;
    if (!(score > best_score)) continue;
    best_score = score;
    best = Split{row, floor, up < down};
  }
  return best;
}

std::optional<Tableau::Split> Tableau::any_split() const {
  for (std::uint32_t place = 0; place < ids_.size(); ++place) {
    const Variable& variable = variables_[place];
    if (ids_[place] < shared_->program.kinds() && variable.low != variable.high)
      return Split{place, whole_below((variable.low + variable.high) / 2), true};
  }
  return std::nullopt;
}

void Tableau::restrict_to(const Split& split, bool upper) {
  Variable& variable = variables_[split.place];
  const double before = variable.bound();
  if (upper) raise_low(split.place, split.floor + 1);
  if (!upper) variable.high = split.floor;
  if (split.place < rows()) return;
  const double move = std::abs(variable.bound() - before);
  for (std::size_t row = 0; row < levels_.size(); ++row) levels_[row] -= move * column(split.place)[row];
}

std::vector<double> Tableau::point() const {
  std::vector<double> point(shared_->fixed.begin(), shared_->fixed.end());
  for (std::size_t place = 0; place < ids_.size(); ++place) {
    const Variable& variable = variables_[place];
    if (ids_[place] >= point.size()) continue;
    point[ids_[place]] = place >= rows()                 ? variable.bound()
                         : levels_[place] > variable.low ? std::min(levels_[place], variable.high)
                                                         : variable.low;
  }
  return point;
}

std::vector<double> Tableau::reduced_costs() const {
  const Program& program = shared_->program;
  std::vector<double> costs(program.kinds());
  for (std::uint32_t kind = 0; kind < program.kinds(); ++kind) {
    for (std::size_t row = 0; row <= rows(); ++row)
      costs[kind] -= shared_->prices[row] * program.column(kind)[row];
    costs[kind] /= std::max(-shared_->prices[rows()], 1.0);
  }
  return costs;
}

std::vector<double> Tableau::prices() const {
  const Program& program = shared_->program;
  std::vector<double> prices(rows());
  for (std::size_t row = 0; row < rows(); ++row)
    prices[row] = shared_->prices[row] / program.unit(program.kinds() + row);
  return prices;
}

Region Tableau::region() const {
  const Program& program = shared_->program;
  std::vector<bool> is_open(program.kinds());
  Region region = {{}, bound_};
  for (std::size_t place = 0; place < ids_.size(); ++place) {
    if (!program.is_integer(ids_[place])) continue;
    if (ids_[place] < program.kinds()) is_open[ids_[place]] = true;
    region.ranges.push_back({ids_[place], static_cast<std::int32_t>(variables_[place].low),
                             static_cast<std::int32_t>(variables_[place].high)});
  }
  for (std::uint32_t kind = 0; kind < program.kinds(); ++kind) {
    const std::int32_t copies = shared_->fixed[kind];
    if (!is_open[kind] && copies != 0) region.ranges.push_back({kind, copies, copies});
  }
  region.ranges.shrink_to_fit();
  return region;
}

}  // namespace brood::knapsack

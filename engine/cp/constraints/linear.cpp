// condition -> sum <= bound, on bounds. The slack is what the bound leaves when every part is at its least.
// No part can rise by more than the slack, and a negative slack refutes the condition.
//
// Where the sum fits in 64 bits, the solver keeps the slack up to date and calls only when it is small enough
// to prune. Other sums are recomputed in 128 bits, and prune nothing from a variable that has no bound.
#include "engine/cp/constraints/linear.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace brood::cp {
namespace {

class Linear final : public Propagator {
 public:
  Linear(Lit condition, const NormalSum& sum) : condition_(condition), bound_(sum.bound) {
    parts_.reserve(sum.parts.size());
    for (const Weighted part : sum.parts) parts_.push_back({part.weight, 0, part.view});
  }

  bool propagate(Solver& solver) override {
    if (mode_ == Mode::unstarted) start(solver);
    if (solver.is_false(condition_)) return true;
    if (mode_ == Mode::wide) return propagate_wide(solver);
    const Value slack = solver.slack(id());
    if (slack < 0) return solver.set(~condition_, {id(), whole});
    if (!solver.is_true(condition_)) return true;
    int index = 0;
    for (const int size = static_cast<int>(parts_.size()); index < size && parts_[index].reach > slack;
         ++index) {
      const Part& part = parts_[index];
      const Value min = solver.min(part.view);
      if ((solver.max(part.view) - min) * part.weight <= slack) continue;
      const Value room = part.weight == 1 ? slack : slack / part.weight;
      if (!solver.set({opposite(part.view), -(min + room)}, {id(), index})) return false;
    }
    solver.spend(index);
    return true;
  }

  void explain(const Solver& solver, Lit lit, const Reason& reason, int when,
               std::vector<Lit>& causes) override {
    const std::size_t first = causes.size();
    const int pruned = reason.index;
    solver.spend(parts_.size());
    // How far the sum would pass its bound if `lit` were false, beyond the one step that it must.
    Wide excess = -bound_ - 1;
    for (int index = 0; index < static_cast<int>(parts_.size()); ++index) {
      const Part& part = parts_[index];
      const Value min = index == pruned ? (~lit).bound : solver.min_before(part.view, when);
      excess += Wide{part.weight} * min;
      // The view holds the part's index for now.
      if (index != pruned && min > solver.root_min(part.view)) causes.push_back({index, min});
    }
    // The excess is spent on leaving out the lightest parts, and then on weakening the others.
    Value spare = mode_ == Mode::narrow ? static_cast<Value>(excess) : 0;
    for (std::size_t i = causes.size(); i-- > first && spare > 0;) {
      const Part& part = parts_[causes[i].view];
      if (const Value rise = (causes[i].bound - solver.root_min(part.view)) * part.weight; rise <= spare) {
        spare -= rise;
        causes[i] = causes.back();
        causes.pop_back();
      }
    }
    for (std::size_t i = first; i < causes.size(); ++i) {
      const Part& part = parts_[causes[i].view];
      const Value steps = spare < part.weight ? 0 : spare / part.weight;
      spare -= steps * part.weight;
      causes[i] = {part.view, causes[i].bound - steps};
    }
    if (pruned != whole) causes.push_back(condition_);
  }

  // The source is the part of the same weight that rose last. The others count with the bounds they had.
  std::optional<View> shift(const Solver& solver, int when, std::vector<Lit>& conditions) const override {
    const int pruned = solver.events()[when].reason.index;
    if (pruned == whole) return std::nullopt;
    const auto cause = [&](const Part& part) { return Lit{part.view, solver.min_before(part.view, when)}; };
    const Part* source = nullptr;
    for (const Part& part : parts_) {
      if (&part != &parts_[pruned] && part.weight == parts_[pruned].weight &&
          (source == nullptr ||
           solver.latest_before(part.view, when) > solver.latest_before(source->view, when)))
        source = &part;
    }
    if (source == nullptr) return std::nullopt;
    for (const Part& part : parts_) {
      if (&part != source && &part != &parts_[pruned]) conditions.push_back(cause(part));
    }
    conditions.push_back(condition_);
    return source->view;
  }

 private:
  static constexpr int whole = -1;  // As a reason's index: the condition was refuted.

  enum class Mode { unstarted, narrow, wide };
  struct Part {
    Value weight;
    Value reach;  // The most that it could add to its least, at the root.
    View view;
  };

  void start(Solver& solver) {
    Wide extent = magnitude(bound_);
    for (const Part& part : parts_)
      extent += part.weight * (magnitude(solver.min(part.view)) + magnitude(solver.max(part.view)));
    mode_ = extent < Wide{1} << 61 ? Mode::narrow : Mode::wide;
    if (mode_ == Mode::wide) {
      for (const Part& part : parts_) {
        solver.wake_on(part.view, id());
        solver.wake_on(opposite(part.view), id());
      }
      return;
    }
    auto slack = static_cast<Value>(bound_);
    for (Part& part : parts_) {
      slack -= part.weight * solver.min(part.view);
      part.reach = part.weight * (solver.max(part.view) - solver.min(part.view));
      if (part.reach > 0) solver.count_on(part.view, id(), part.weight);
    }
    std::ranges::sort(parts_, [](const Part& a, const Part& b) { return a.reach > b.reach; });
    solver.set_slack(id(), slack, parts_.front().reach);
  }

  bool propagate_wide(Solver& solver) {
    solver.spend(8 * parts_.size());
    const auto is_bottomless = [&](const Part& part) { return solver.is_unbounded({opposite(part.view)}); };
    const auto bottomless = std::ranges::count_if(parts_, is_bottomless);
    Wide slack = bound_;
    for (const Part& part : parts_) slack -= Wide{part.weight} * solver.min(part.view);
    if (bottomless == 0 && slack < 0 && !solver.is_true(condition_))
      return solver.set(~condition_, {id(), whole});
    if (bottomless > 1 || !solver.is_true(condition_)) return true;
    for (int index = 0; index < static_cast<int>(parts_.size()); ++index) {
      const Part& part = parts_[index];
      if (bottomless == 1 && !is_bottomless(part)) continue;
      const Wide most = solver.min(part.view) + floor_div<Wide>(slack, part.weight);
      if (!solver.set(at_most({part.view}, most), {id(), index})) return false;
    }
    return true;
  }

  Lit condition_;
  Mode mode_ = Mode::unstarted;
  Wide bound_;
  std::vector<Part> parts_;  // When narrow, by falling reach.
};

// weight * view <= bound
Lit part_at_most(Weighted part, Wide bound) {
  return at_most({part.view}, floor_div<Wide>(bound, part.weight));
}

bool is_binary(const Encoder& encoder, Weighted part) {
  return distance(encoder.min({part.view}), encoder.max({part.view})) == 1;
}

// Posts a sum of Booleans of which not all, or at most one, may be raised. False if it is neither.
bool post_as_clauses(Encoder& encoder, Lit condition, const NormalSum& sum, Wide least, Wide most) {
  if (!std::ranges::all_of(sum.parts, [&](Weighted part) { return is_binary(encoder, part); })) return false;
  const Value lightest = std::ranges::min(sum.parts, {}, &Weighted::weight).weight;
  const Value heaviest = std::ranges::max(sum.parts, {}, &Weighted::weight).weight;
  std::vector<Lit> raised;
  raised.reserve(sum.parts.size() + 1);
  for (const Weighted part : sum.parts) raised.push_back(at_least({part.view}, encoder.max({part.view})));
  if (most - lightest <= sum.bound) {
    for (Lit& lit : raised) lit = ~lit;
    raised.push_back(~condition);
    encoder.clause(raised);
    return true;
  }
  if (!encoder.solver().is_true(condition) || least + heaviest > sum.bound ||
      least + 2 * Wide{lightest} <= sum.bound)
    return false;
  encoder.at_most_one(raised);
  return true;
}

}  // namespace

void post_linear(Encoder& encoder, Lit condition, NormalSum sum) {
  if (encoder.solver().is_false(condition)) return;
  std::vector<Weighted>& parts = sum.parts;
  if (parts.size() == 1) return encoder.clause({~condition, part_at_most(parts[0], sum.bound)});
  Wide least = 0;
  Wide most = 0;
  bool narrow = true;
  for (const Weighted part : parts) {
    least += Wide{part.weight} * encoder.min({part.view});
    most += Wide{part.weight} * encoder.max({part.view});
    narrow = narrow && is_narrow(encoder, {part.view});
  }
  if (most <= sum.bound) return;
  if (least > sum.bound && narrow) return encoder.clause({~condition});

  if (parts.size() == 2 && is_binary(encoder, parts[0])) std::swap(parts[0], parts[1]);
  if (parts.size() == 2 && is_binary(encoder, parts[1])) {
    const Term flag{parts[1].view};
    for (const Value value : {encoder.min(flag), encoder.max(flag)}) {
      encoder.clause({~condition, ~at_least(flag, value),
                      part_at_most(parts[0], sum.bound - Wide{parts[1].weight} * value)});
    }
  } else if (sum.is_difference() && narrow) {
    post_difference(encoder, condition, parts[0].view, static_cast<Value>(-sum.bound),
                    opposite(parts[1].view));
  } else if (!post_as_clauses(encoder, condition, sum, least, most)) {
    encoder.add(std::make_unique<Linear>(condition, sum), Cost::cheap, std::array{condition.view},
                64 * parts.size());
  }
}

}  // namespace brood::cp

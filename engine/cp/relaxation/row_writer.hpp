// Writes sums over a model's atoms and the solver's literals as rows, and makes the columns that they need.
#pragma once

#include <initializer_list>
#include <map>
#include <set>

#include "engine/cp/loader/layout.hpp"
#include "engine/cp/relaxation/linear_model.hpp"

namespace brood::cp {

// The solver must be at the root.
class RowWriter {
 public:
  struct Scaled {
    Wide factor;
    const LinearSum& sum;
  };
  struct Choice {
    Value value;
    LinearSum taken;
  };

  RowWriter(const Solver& solver, const Encoder& encoder, const Layout& layout, LinearModel& linear)
      : solver_(solver), encoder_(encoder), layout_(layout), linear_(linear) {}

  LinearSum of(Lit lit);
  LinearSum of(Term term);
  LinearSum of(Atom atom);
  LinearSum auxiliary();
  static LinearSum combine(std::initializer_list<Scaled> sums, Wide constant = 0);

  // The atom's possible values, ascending. Empty unless the solver has a literal for each of them.
  std::vector<Choice> choices(Atom atom);
  // Whether the atom has the value; not usable if the solver has no literal for that.
  LinearSum equals(Atom atom, Value value);

  // sum <= 0, or sum = 0, if `condition` holds.
  void at_most_zero(LinearSum sum, Lit condition = always);
  void zero(const LinearSum& sum, Lit condition = always);

  // Call last. It ties each variable to those of its literals that have columns.
  void link_literals();

  std::size_t terms() const { return terms_; }

 private:
  LinearSum of(Column column);
  std::optional<Lit> value_literal(Term term, Value value) const;
  void keep(std::optional<Row> row);
  void link_values(View view);
  void link_bounds(View view, const std::vector<Value>& thresholds);

  const Solver& solver_;
  const Encoder& encoder_;
  const Layout& layout_;
  LinearModel& linear_;
  std::map<Column, int> columns_;
  std::set<View> valued_;  // The variables whose value literals are in use.
  std::set<View> linked_;  // Those among them whose bounds are sums of their values.
  std::size_t terms_ = 0;
};

}  // namespace brood::cp

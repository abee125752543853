// A model while it is presolved: the bounds of its variables, its plain sums as rows, and the rest as it was.
#pragma once

#include <span>
#include <vector>

#include "engine/presolve/presolve.hpp"

namespace brood::presolve {

using model::Atom;
using model::Constraint;
using model::Kind;
using model::magnitude;
using model::Model;
using model::Range;
using model::Reification;
using model::Type;
using model::Value;
using model::Wide;

struct Entry {
  int variable;
  Value weight;

  bool operator==(const Entry&) const = default;
};

// entries <= bound, or entries = bound. Its bound and its sums stay below `largest_sum`.
struct Row {
  std::vector<Entry> entries;  // By ascending variable.
  Value bound = 0;
  bool is_equation = false;
  int source = 0;  // The constraint that it came from, which is written back if it has not changed.
  bool changed = false;
  bool dropped = false;

  Value weight_of(int variable) const;
};
inline constexpr Wide largest_sum = Wide{1} << 58;

class Reduction {
 public:
  Reduction(Model& original, Postsolve& steps, LimitGuard& limits, bool keep_shown);

  bool is_fixed(int variable) const { return bounds[variable].min == bounds[variable].max; }
  bool is_binary(int variable) const { return bounds[variable].min == 0 && bounds[variable].max == 1; }
  bool has_holes(int variable) const { return model.domain(variable).size() > 1; }
  Range bounds_of(Atom atom) const;
  Value least(Entry entry) const {
    return entry.weight * (entry.weight > 0 ? bounds[entry.variable].min : bounds[entry.variable].max);
  }
  Value most(Entry entry) const { return -least({entry.variable, -entry.weight}); }
  Range activity(const Row& row) const;

  // Narrows the atom to the values of its domain from `min` to `max`.
  void narrow(Atom atom, Wide min, Wide max);
  // With fixed variables taken out. None if its numbers are too large, or it is a disequation.
  std::optional<Row> make_row(const model::LinearForm& form, int source) const;
  void add_row(Row row);
  void drop(Row& row) {
    row.dropped = true;
    ++changes;
  }
  // Lists each variable's rows anew. Later changes may leave rows there that no longer have it.
  void index_rows();
  std::span<const int> rows_of(int variable) const {
    return {uses_.data() + starts_[variable], uses_.data() + starts_[variable + 1]};
  }
  std::size_t entry_count() const { return uses_.size(); }
  void tick();

  void write_back();

  Model& model;
  Postsolve& postsolve;
  std::vector<Range> bounds;
  std::vector<char> is_named;  // By variable: the objective, a search, a hint or the output needs it.
  std::vector<Row> rows;
  std::vector<int> others;  // The constraints that are not rows.
  std::size_t changes = 0;
  std::size_t narrowings = 0;
  bool infeasible = false;

 private:
  LimitGuard& limits_;
  std::vector<int> uses_;
  std::vector<int> starts_;
  std::size_t ticks_ = 0;
};

// The rules, each in a file of its own.
void merge_equal_variables(Model& model, Postsolve& postsolve);
void tighten(Reduction& reduction);
void substitute(Reduction& reduction);
void merge_cliques(Reduction& reduction);
void drop_dominated_rows(Reduction& reduction);
void fix_dominated(Reduction& reduction, bool alone, bool in_pairs);

}  // namespace brood::presolve

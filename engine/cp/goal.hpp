// What to search for in a model, and in what order.
#pragma once

#include <optional>
#include <vector>

#include "engine/cp/literal.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

using model::PickValue;
using model::PickVariable;

struct Branching {
  std::vector<Term> terms;
  PickVariable variable = PickVariable::input_order;
  PickValue value = PickValue::min;
};

struct Layout;

struct Goal {
  std::optional<Term> objective = {};      // To minimise.
  std::vector<Branching> branchings = {};  // One after the other.
  std::vector<Term> shown = {};      // Solutions that agree on these and on the branchings count as one.
  std::vector<Term> decisions = {};  // The modeller's own variables, as against those a compiler added.
  // Null unless a model was loaded. The subsolvers that relax or copy the problem need them.
  const model::Model* model = nullptr;
  const Layout* layout = nullptr;
};

// A value for each variable of the solver.
struct Solution {
  std::vector<Value> values;

  Value operator[](Term term) const {
    const Value value = values[variable_of(term.view)];
    return ((term.view & 1) != 0 ? -value : value) + term.offset;
  }
  bool operator[](Lit lit) const { return (*this)[Term{lit.view}] >= lit.bound; }
};

}  // namespace brood::cp

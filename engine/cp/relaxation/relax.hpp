// Makes the linear relaxation of the model that a worker has loaded.
#pragma once

#include "engine/cp/relaxation/linear_model.hpp"
#include "engine/cp/worker.hpp"

namespace brood::cp {

// The worker must be at the root. Constraints are left out once the rows have `most_terms`. Throws Stopped.
LinearModel relax(Worker& worker, std::size_t most_terms);

// Takes out the columns that are fixed at the root.
void drop_fixed_columns(LinearModel& linear, const Trail& trail);

// Takes out each column that only names the sum of an equation, and puts its cost on that sum. A compiler
// makes many: the objective, the result of each element constraint, a variable that stands for its values.
void drop_named_sums(LinearModel& linear);

}  // namespace brood::cp

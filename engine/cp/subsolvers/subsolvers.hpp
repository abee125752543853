// Every subsolver of the portfolio. Each is defined in the file of its name.
#pragma once

#include <array>
#include <memory>

#include "engine/cp/subsolver.hpp"

namespace brood::cp {

using MakeSubsolver = std::unique_ptr<Subsolver>(SearchThread&);

MakeSubsolver make_activity_search, make_annotated_search, make_plain_search, make_contrary_search,
    make_hinted_search, make_objective_probing, make_assumption_lns, make_submodel_lns, make_probing,
    make_core_guided, make_cutting_planes, make_diving, make_branch_and_bound, make_local_search;

// Of two with an equal claim, the earlier runs first.
inline constexpr std::array all_subsolvers = {
    make_activity_search, make_annotated_search,  make_plain_search,   make_contrary_search,
    make_hinted_search,   make_objective_probing, make_assumption_lns, make_cutting_planes,
    make_diving,          make_branch_and_bound,  make_submodel_lns,   make_probing,
    make_core_guided,     make_local_search,
};

}  // namespace brood::cp

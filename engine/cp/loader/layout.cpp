#include "engine/cp/loader/layout.hpp"

#include <algorithm>
#include <utility>

namespace brood::cp {

void Layout::read(const Solution& solution, Assignment& assignment) const {
  assignment.values.resize(sources.size());
  assignment.sets.resize(sets.size());
  std::ranges::transform(sources, assignment.values.begin(), [&](const Source& source) {
    return source.set >= 0 ? source.set : source.value(solution);
  });
  for (std::size_t set = 0; set < sets.size(); ++set) {
    std::vector<Value> elements;
    for (const auto& [element, lit] : sets[set]) {
      if (solution[lit]) elements.push_back(element);
    }
    assignment.sets[set] = to_ranges(std::move(elements));
  }
}

Layout::Source Layout::source(Atom atom) const {
  if (atom.is_constant()) return {constant(atom.value)};
  const Source& own = sources[atom.variable];
  return atom.negated ? Source{{opposite(own.term.view), 1 - own.term.offset}, own.lit, -own.step} : own;
}

Lit Layout::at_least(Atom atom, Wide value) const {
  const Source own = source(atom);
  if (own.step == 0) return cp::at_least(own.term, value);
  const bool without = own.term.offset >= value;
  if (without == (own.term.offset + own.step >= value)) return without ? always : never;
  return without ? ~own.lit : own.lit;
}

Range Layout::bounds(const Trail& trail, Atom atom) const {
  const Source own = source(atom);
  const Value sure = trail.is_true(own.lit) ? own.step : 0;
  const Value possible = trail.is_false(own.lit) ? 0 : own.step;
  return {trail.min(own.term) + std::min(sure, possible), trail.max(own.term) + std::max(sure, possible)};
}

void Layout::fix(int variable, const Assignment& assignment, std::vector<Lit>& lits) const {
  const Value value = assignment.values[variable];
  if (sources[variable].set < 0) {
    lits.insert(lits.end(), {at_least({0, variable}, value), at_most({0, variable}, value)});
    return;
  }
  for (const auto& [element, member] : sets[sources[variable].set])
    lits.push_back(model::contains(assignment.sets[value], element) ? member : ~member);
}

}  // namespace brood::cp

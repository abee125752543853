#include "engine/families/minizinc/explanation.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "engine/cp/conflict.hpp"

namespace brood::minizinc {
namespace {

// It has a result for any inputs, and so forbids nothing. The compiler shares such definitions between the
// model's constraints, so they belong to none.
bool is_total_function(const flatzinc::Constraint& constraint) {
  using enum flatzinc::Kind;
  constexpr std::array kinds{equal,    not_equal, sum_equal, plus,          times,
                             absolute, minimum,   maximum,   array_minimum, array_maximum};
  return constraint.reification != flatzinc::Reification::none ||
         std::ranges::find(kinds, constraint.kind) != kinds.end();
}

}  // namespace

std::string place_name(const std::string& file, std::size_t line) {
  return concat(file.substr(file.rfind('/') + 1), ':', line);
}

Explanation explain(const flatzinc::Program& program, const cp::Settings& settings) {
  const flatzinc::Model& model = program.model;
  // The compiler leaves the name off some parts of a constraint, so a part without one takes its line's.
  std::map<std::pair<std::string, int>, int> line_names;
  std::vector<int> listed;
  for (int index = 0; index < std::ssize(model.constraints); ++index) {
    const auto origin = program.origins.find(index);
    const flatzinc::Constraint& constraint = model.constraints[index];
    if (origin == program.origins.end()) continue;
    if (constraint.name >= 0)
      line_names.try_emplace({origin->second.file, origin->second.line}, constraint.name);
    if (!origin->second.defines || !is_total_function(constraint)) listed.push_back(index);
  }
  std::ranges::stable_sort(listed, {}, [&](int index) { return program.origins.at(index).line; });
  std::map<std::string, std::size_t> places;
  std::vector<std::string> names;
  std::vector<std::vector<int>> groups;
  for (const int index : listed) {
    const flatzinc::Origin& origin = program.origins.at(index);
    const auto line_name = line_names.find({origin.file, origin.line});
    const int named = model.constraints[index].name >= 0 || line_name == line_names.end()
                          ? model.constraints[index].name
                          : line_name->second;
    const auto [place, is_new] = places.try_emplace(
        named >= 0 ? model.names[named] : place_name(origin.file, origin.line), groups.size());
    if (is_new) {
      names.push_back(place->first);
      groups.emplace_back();
    }
    groups[place->second].push_back(index);
  }
  const cp::Conflict conflict = cp::minimal_conflict(model, groups, settings);
  Explanation explanation{{}, conflict.minimal};
  for (const int group : conflict.groups) explanation.constraints.push_back(names[group]);
  return explanation;
}

}  // namespace brood::minizinc

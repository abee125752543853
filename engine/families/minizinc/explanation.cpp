#include "engine/families/minizinc/explanation.hpp"

#include "engine/cp/conflict.hpp"
#include "engine/families/minizinc/compiler.hpp"
#include "engine/flatzinc/reader.hpp"

namespace brood::minizinc {
namespace {

// None at a limit, and where the model no longer compiles, as when a variable has lost its bounds.
std::optional<bool> compiles_to_infeasible(std::vector<std::string> command, const std::string& model,
                                           const cp::Settings& settings) try {
  command.push_back(model);
  Compiler compiler(std::move(command), settings.limits);
  LimitGuard limits(settings.limits);
  const std::optional<std::string> text = compiler.flatzinc();
  return text ? cp::is_infeasible(flatzinc::read_program(*text, limits).model, settings) : true;
} catch (const Stopped&) {
  return std::nullopt;
} catch (const CompilerError&) {
  return std::nullopt;
} catch (const flatzinc::Error&) {
  return std::nullopt;
}

}  // namespace

Explanation explain(const std::vector<Item>& items, const std::vector<std::string>& command,
                    const TemporaryFolder& folder, const cp::Settings& settings) {
  std::string rest;
  std::vector<const Item*> constraints;
  for (const Item& item : items) {
    if (item.label.empty()) rest += item.text + "\n;\n";
    if (!item.label.empty()) constraints.push_back(&item);
  }
  const auto conflicts = [&](const std::vector<int>& kept) {
    std::string text = rest;
    for (const int index : kept) text += constraints[index]->text + "\n;\n";
    return compiles_to_infeasible(command, TemporaryFolder::File(folder, ".mzn", text).path(), settings);
  };
  const cp::Conflict conflict = cp::minimal_conflict(static_cast<int>(constraints.size()), conflicts,
                                                     [&] { return settings.limits.deadline.passed(); });
  Explanation explanation{{}, conflict.minimal};
  for (const int index : conflict.groups) explanation.constraints.push_back(constraints[index]->label);
  return explanation;
}

}  // namespace brood::minizinc

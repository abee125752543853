#include "engine/cp/solve_model.hpp"

#include <mutex>
#include <string>
#include <utility>

#include "engine/cp/loader/load.hpp"
#include "engine/model/checker.hpp"

namespace brood::cp {

Verdict solve(const Model& model, const Settings& settings, const Listener& listener) {
  std::once_flag laid_out;
  Layout layout;
  const Build build = [&](Encoder& encoder) {
    Loaded loaded = load(model, encoder);
    std::call_once(laid_out, [&] { layout = std::move(loaded.layout); });
    return std::move(loaded.goal);
  };
  Verdict verdict = solve(build, settings, [&](const Solution& solution) -> Publish {
    Assignment assignment;
    layout.read(solution, assignment);
    if (const std::optional<int> line = model::find_violation(model, assignment))
      throw model::Error(*line,
                         "a fault in brood: it found a solution that breaks this line, and has withheld it");
    Text text;
    if (listener.format) listener.format(assignment, text);
    return [&listener, found = std::move(assignment), shown = std::string(text.view())] {
      return listener.publish(found, shown);
    };
  });
  if (verdict.overflowed)
    throw model::Error(model.objective.line,
                       "integer overflow: a variable without a bound may need more than 64 bits");
  if (verdict.bound && model.objective.sense == model::Sense::maximize) verdict.bound = -*verdict.bound;
  return verdict;
}

}  // namespace brood::cp

#include "engine/families/binpack/shortlist.hpp"

#include "engine/cp/solve_model.hpp"
#include "engine/model/builder.hpp"

namespace brood::binpack {

Decision decide_by_shortlist(const Order& order, std::int64_t bins, const std::vector<Pattern>& patterns,
                             std::uint64_t work, Meter& meter) {
  model::Model model;
  model::Builder builder(model);
  std::vector<std::vector<model::Addend>> supplies(order.size());
  std::vector<model::Addend> all;
  for (const Pattern& pattern : patterns) {
    const model::Atom times = builder.add_integer(0, std::min(bins, most_times(pattern, order.demands)));
    all.push_back({1, times});
    for (const Part& part : pattern) supplies[part.item].push_back({part.copies, times});
  }
  for (std::uint32_t place = 0; place < order.size(); ++place)
    builder.add_linear(supplies[place], model::Relation::equal, order.demands[place]);
  builder.add_linear(all, model::Relation::at_most, bins);
  builder.set_objective(model::Sense::minimize, all);

  cp::Settings settings;
  settings.free_search = true;
  settings.limits = meter.limits();
  settings.kernel = meter.context().kernel;
  settings.work_limit = work;
  Decision decision;
  const auto keep = [&](const model::Assignment& found, std::string_view) {
    Cutting& cutting = decision.cutting.emplace();
    for (std::size_t place = 0; place < patterns.size(); ++place) {
      if (found.values[place] != 0) cutting.add(patterns[place], found.values[place]);
    }
    return false;
  };
  decision.is_made = cp::solve(model, settings, {keep}).complete || decision.cutting;
  if (!decision.is_made && meter.is_late()) throw Stopped();
  return decision;
}

}  // namespace brood::binpack

#include "engine/families/robots/solver.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "engine/search/branches.hpp"

namespace brood::robots {

std::uint64_t Solver::solve(std::span<const Blueprint> blueprints, std::span<Harvest> harvests,
                            const SolveOptions& options, const Context& context) {
  // Each search takes what the last left unproven.
  std::atomic<std::uint64_t> states = 0;
  // In a longer game, the dominated states that the bytes' table forgets cost more than their lanes gain.
  const bool try_bytes = options.allow_bytes && !options.plan && options.minutes <= 44;
  in_bytes_.clear();
  left_.clear();
  for (std::uint32_t place = 0; place < blueprints.size(); ++place) {
    const bool bytes = try_bytes && fits_bytes(instance_of(blueprints[place]), options.minutes);
    (bytes ? in_bytes_ : left_).push_back({place});
  }
  const auto settled = [&](const Attempt& attempt) {
    if (attempt.proven) harvests[attempt.place] = {Status::optimal, attempt.best, attempt.best, {}};
    return attempt.proven;
  };
  // The shared searches keep no trail, and so make no plans.
  if (!options.plan) {
    // What a blueprint has cost there is lost when it leaves, so a few leave as soon as threads could share
    // them.
    const SharedGoal goal = {options.minutes,
                             std::min(options.widest_layer, options.part_size * blueprints.size())};
    states += bytes_.run(blueprints, in_bytes_, goal, context);
    std::ranges::remove_copy_if(in_bytes_, std::back_inserter(left_), settled);
    states += words_.run(blueprints, left_, goal, context);
    std::erase_if(left_, settled);
  }
  search::for_each_index(left_.size(), [&](std::size_t index) {
    const Attempt& attempt = left_[index];
    const LayeredGoal goal = {options.minutes, attempt.best, options.plan, options.part_size};
    states += search_in_layers(blueprints[attempt.place], goal, context, scratch_, harvests[attempt.place]);
  });
  return states;
}

}  // namespace brood::robots

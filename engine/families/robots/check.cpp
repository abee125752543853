#include "engine/families/robots/check.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace brood::robots {

Checked check_harvest(const Blueprint& b, int minutes, const Json& row) {
  using Amounts = std::array<std::int64_t, 4>;
  if (row["id"].integer() != b.id) throw WrongResult("the id is ", row["id"].integer(), ", not ", b.id);
  const std::int64_t geodes = row["geodes"].integer();
  if (row["status"].text() != name_of(Status::optimal) && row["bound"].integer() < geodes)
    throw WrongResult("the bound is below the geodes");
  if (!row.has("plan")) return Checked::nothing;

  std::map<std::int64_t, std::size_t> builds;
  for (const Json& build : row["plan"].items()) {
    const std::int64_t minute = build["minute"].integer();
    const std::size_t kind = std::ranges::find(robot_names, build["robot"].text()) - robot_names.begin();
    if (kind == robot_names.size()) throw WrongResult("no such robot: ", excerpt(build["robot"].text()));
    if (minute < 1 || minute > minutes)
      throw WrongResult("there is no minute ", minute, " with --minutes ", minutes);
    if (!builds.emplace(minute, kind).second) throw WrongResult("two robots are built in minute ", minute);
  }

  const std::array<Amounts, 4> prices = {{{b.ore_robot_ore, 0, 0, 0},
                                          {b.clay_robot_ore, 0, 0, 0},
                                          {b.obsidian_robot_ore, b.obsidian_robot_clay, 0, 0},
                                          {b.geode_robot_ore, 0, b.geode_robot_obsidian, 0}}};
  Amounts robots = {1, 0, 0, 0};
  Amounts stock = {};
  for (int minute = 1; minute <= minutes; ++minute) {
    const auto build = builds.find(minute);
    const Amounts price = build == builds.end() ? Amounts() : prices[build->second];
    for (std::size_t mineral = 0; mineral < stock.size(); ++mineral) {
      if (stock[mineral] < price[mineral])
        throw WrongResult("too little ", robot_names[mineral], " in minute ", minute);
      stock[mineral] += robots[mineral] - price[mineral];
    }
    if (build != builds.end()) ++robots[build->second];
  }
  if (stock.back() != geodes) {
    throw WrongResult("in ", minutes, " minutes the plan opens ", stock.back(), " geodes, not ", geodes);
  }
  return Checked::solution;
}

}  // namespace brood::robots

#include "engine/families/robots/plan.hpp"

#include <optional>

namespace brood::robots {
namespace {

struct Game {
  const Instance& prices;
  State state;
  int minutes;

  Stock cost_of(Robot robot) const {
    if (robot == Robot::ore) return {prices.ore_robot, 0, 0, 0};
    if (robot == Robot::clay) return {prices.clay_robot, 0, 0, 0};
    if (robot == Robot::obsidian) return {prices.obsidian_robot, prices.clay, 0, 0};
    return {prices.geode_robot, 0, prices.obsidian, 0};
  }

  bool can_pay(Robot robot, int ore_kept = 0) const {
    const Stock cost = cost_of(robot), stock = state.stock;
    return stock.ore >= cost.ore + ore_kept && stock.clay >= cost.clay && stock.obsidian >= cost.obsidian;
  }

  std::optional<Robot> greedy_choice() const {
    const auto& [stock, fleet] = state;
    const auto to_keep = [&](int price) { return std::max(0, price - state.fleet.ore); };
    const bool geode_due = stock.obsidian + fleet.obsidian >= prices.obsidian;
    const bool obsidian_due = stock.clay + fleet.clay >= prices.clay;
    const int for_geode = geode_due ? to_keep(prices.geode_robot) : 0;
    if (can_pay(Robot::geode)) return Robot::geode;
    if (can_pay(Robot::obsidian, for_geode)) return Robot::obsidian;
    if (can_pay(Robot::clay, obsidian_due && !geode_due ? to_keep(prices.obsidian_robot) : for_geode))
      return Robot::clay;
    return std::nullopt;
  }

  void play_minute(std::optional<Robot> robot) {
    auto& [stock, fleet] = state;
    const Stock cost = robot ? cost_of(*robot) : Stock();
    stock.ore += fleet.ore - cost.ore;
    stock.clay += fleet.clay - cost.clay;
    stock.obsidian += fleet.obsidian - cost.obsidian;
    --minutes;
    if (robot == Robot::ore) ++fleet.ore;
    if (robot == Robot::clay) ++fleet.clay;
    if (robot == Robot::obsidian) ++fleet.obsidian;
    if (robot == Robot::geode) stock.geodes += minutes;
  }
};

}  // namespace

BuildOrder finish_greedily(const Instance& prices, const State& state, int minutes, BuildOrder order) {
  for (Game game = {prices, state, minutes}; game.minutes > 1;) {
    const std::optional<Robot> robot = game.greedy_choice();
    game.play_minute(robot);
    if (robot) order.push_back(*robot);
  }
  return order;
}

void follow(const Instance& prices, int minutes, const BuildOrder& order, Harvest& harvest) {
  std::size_t length = order.size();
  while (length > 0 && order[length - 1] != Robot::geode) --length;
  Game game = {prices, first_state(), minutes};
  harvest.plan.clear();
  for (std::size_t place = 0; place < length && game.minutes > 0;) {
    const bool ready = game.can_pay(order[place]);
    game.play_minute(ready ? std::optional(order[place]) : std::nullopt);
    if (ready) harvest.plan.push_back({minutes - game.minutes, order[place++]});
  }
  harvest.geodes = game.state.stock.geodes;
}

}  // namespace brood::robots

#include "python/native/families.hpp"

#include <cmath>

#include "engine/families/robots/blueprint.hpp"
#include "python/native/batch_call.hpp"
#include "python/native/records.hpp"

namespace brood::python {
namespace {

using Given = const py::object&;
using Integer = std::int64_t;

// A bound is the value itself when that is optimal, and `unknown` if a limit came before any was known.
template <class Result>
Integer bound_of(const Result& result, Integer value, Integer unknown = INT64_MAX) {
  return result.status == Status::optimal ? value : result.bound ? *result.bound : unknown;
}

void read_pairs(const Records& records, std::size_t record,
                std::vector<std::pair<std::size_t, std::size_t>>& pairs) {
  if (!records.is_given()) return;
  const Matrix rows = records[record];
  pairs.clear();
  for (py::ssize_t row = 0; row < rows.rows && rows.columns == 2; ++row) {
    library::expect_within(std::min(rows.at(row, 0), rows.at(row, 1)), 0, INT32_MAX, "an item's index");
    pairs.emplace_back(rows.at(row, 0), rows.at(row, 1));
  }
}

void knapsacks(Given given_values, Given given_weights, Given given_capacities, Given given_counts,
               Given given_groups, Given given_requires, Given given_excludes,
               const std::vector<std::uint8_t>& senses, bool minimize, const Resources& resources,
               Given progress, const py::dict& results) {
  const Records values(given_values), weights(given_weights), capacities(given_capacities);
  const Records counts(given_counts), groups(given_groups);
  const Records requirements(given_requires), exclusions(given_excludes);
  const Integer no_bound = minimize ? INT64_MIN : INT64_MAX;
  const std::vector<std::size_t> offsets = values.offsets();
  BatchCall call(values.size(), resources, progress, results);
  auto* const value = call.column<Integer>("value", values.size());
  auto* const bound = call.column<Integer>("bound", values.size(), no_bound);
  auto* const copies = counts.is_given() ? call.column<Integer>("taken", offsets.back()) : nullptr;
  auto* const taken = counts.is_given() ? nullptr : call.column<bool>("taken", offsets.back());
  const auto read = [&](std::size_t record, Knapsack& knapsack) {
    values.read(record, knapsack.values);
    capacities.read(record, knapsack.capacities);
    counts.read(record, knapsack.counts);
    groups.read(record, knapsack.groups);
    read_pairs(requirements, record, knapsack.requirements);
    read_pairs(exclusions, record, knapsack.exclusions);
    knapsack.minimize = minimize;
    knapsack.senses.clear();
    for (const std::uint8_t sense : senses) knapsack.senses.push_back(static_cast<Knapsack::Sense>(sense));
    const Matrix rows = weights[record];
    knapsack.weights.resize(rows.rows);
    for (py::ssize_t row = 0; row < rows.rows; ++row) rows.read_row(row, knapsack.weights[row]);
  };
  call.solve<Knapsack, Packing>(read, [&](std::size_t record, const Packing& packing) {
    value[record] = packing.value;
    bound[record] = bound_of(packing, packing.value, no_bound);
    for (std::size_t place = 0; place < packing.items.size(); ++place) {
      const std::size_t cell = offsets[record] + packing.items[place];
      if (copies != nullptr) copies[cell] = packing.counts[place];
      if (taken != nullptr) taken[cell] = true;
    }
  });
  call.finish();
}

void binpacks(Given given_weights, Given given_capacities, Given given_counts, Integer kerf,
              const Resources& resources, Given progress, const py::dict& results) {
  using Patterns = std::vector<std::pair<Integer, std::map<std::size_t, Integer>>>;
  const Records weights(given_weights), capacities(given_capacities), counts(given_counts);
  const std::vector<std::size_t> offsets = weights.offsets();
  BatchCall call(weights.size(), resources, progress, results);
  auto* const bins = call.column<Integer>("bins", weights.size());
  auto* const bound = call.column<Integer>("bound", weights.size());
  auto* const bin_of = counts.is_given() ? nullptr : call.column<std::int32_t>("bin_of", offsets.back(), -1);
  std::vector<Patterns> patterns(counts.is_given() ? weights.size() : 0);
  const auto read = [&](std::size_t record, BinPacking& packing) {
    weights.read(record, packing.weights);
    counts.read(record, packing.counts);
    packing.capacity = capacities[record].at(0, 0);
    packing.kerf = kerf;
  };
  call.solve<BinPacking, BinPlan>(read, [&](std::size_t record, const BinPlan& plan) {
    bins[record] = plan.bins;
    bound[record] = bound_of(plan, plan.bins, 0);
    for (std::size_t bin = 0; bin < plan.patterns.size(); ++bin) {
      const auto& [items, copies, times] = plan.patterns[bin];
      if (bin_of == nullptr) patterns[record].emplace_back().first = times;
      for (std::size_t place = 0; place < items.size(); ++place) {
        if (bin_of != nullptr) bin_of[offsets[record] + items[place]] = static_cast<std::int32_t>(bin);
        if (bin_of == nullptr) patterns[record].back().second[items[place]] = copies[place];
      }
    }
  });
  if (counts.is_given()) call.set("patterns", patterns);
  call.finish();
}

void planets(Given given_strengths, Given given_minerals, Given given_zerg, const Resources& resources,
             Given progress, const py::dict& results) {
  const Records strengths(given_strengths), deposits(given_minerals), swarms(given_zerg);
  const std::vector<std::size_t> offsets = strengths.offsets();
  BatchCall call(strengths.size(), resources, progress, results);
  auto* const minerals = call.column<Integer>("minerals", strengths.size());
  auto* const bound = call.column<Integer>("bound", strengths.size(), INT64_MAX);
  auto* const zerg = call.column<Integer>("zerg", strengths.size());
  auto* const sent = call.column<Integer>("sent", offsets.back());
  const auto read = [&](std::size_t record, Planet& planet) {
    const Matrix strength = strengths[record], deposit = deposits[record];
    planet.zerg = swarms[record].at(0, 0);
    planet.bases.resize(strength.columns);
    for (py::ssize_t base = 0; base < strength.columns; ++base)
      planet.bases[base] = {strength.at(0, base), deposit.at(0, base)};
  };
  call.solve<Planet, Deployment>(read, [&](std::size_t record, const Deployment& deployment) {
    minerals[record] = deployment.minerals;
    bound[record] = bound_of(deployment, deployment.minerals);
    zerg[record] = deployment.zerg;
    for (const Deployment::Attack attack : deployment.attacks)
      sent[offsets[record] + attack.base] = attack.zerg;
  });
  call.finish();
}

void blueprints(Given given_costs, int minutes, bool with_plan, const Resources& resources, Given progress,
                const py::dict& results) {
  const Records costs(given_costs);
  BatchCall call(costs.size(), resources, progress, results);
  auto* const geodes = call.column<Integer>("geodes", costs.size());
  auto* const bound = call.column<Integer>("bound", costs.size(), INT64_MAX);
  auto* const plan = with_plan ? call.column<std::int8_t>("plan", costs.size() * minutes, -1) : nullptr;
  const auto read = [&](std::size_t record, Blueprint& blueprint) {
    const auto cost = [row = costs[record]](int column) {
      const Integer amount = row.at(0, column);
      library::expect_within(amount, 0, robots::most_cost, "a cost");
      return static_cast<int>(amount);
    };
    blueprint = {cost(0), cost(1), cost(2), cost(3), cost(4), cost(5)};
  };
  const auto write = [&](std::size_t record, const Harvest& harvest) {
    geodes[record] = harvest.geodes;
    bound[record] = bound_of(harvest, harvest.geodes);
    for (const Harvest::Build build : harvest.plan)
      plan[record * minutes + build.minute - 1] = static_cast<std::int8_t>(build.robot);
  };
  call.solve<Blueprint, Harvest>(read, write, HarvestOptions{minutes, with_plan});
  call.finish();
}

// Puzzles come as `texts`, or if there are none, as `given_grids`.
using Texts = const std::vector<std::string>&;

void sudokus(Texts texts, Given given_grids, std::uint64_t most, const Resources& resources, Given progress,
             const py::dict& results) {
  static constexpr std::string_view symbols = ".123456789ABCDEFGHIJKLMNOP";
  const Records grids(given_grids);
  const std::size_t size = texts.size() + grids.size();
  const std::vector<std::size_t> offsets = grids.offsets();
  BatchCall call(size, resources, progress, results);
  auto* const count = call.column<std::uint64_t>("count", size);
  auto* const cells = grids.is_given() ? call.column<std::uint8_t>("solution", offsets.back()) : nullptr;
  std::vector<std::string> solutions(texts.size());
  const auto read = [&](std::size_t record, Sudoku& sudoku) {
    if (!grids.is_given()) return static_cast<void>(sudoku.cells = texts[record]);
    const Matrix grid = grids[record];
    const auto side = static_cast<Integer>(std::sqrt(grid.rows * grid.columns));
    sudoku.cells.clear();
    for (py::ssize_t row = 0; row < grid.rows; ++row) {
      for (py::ssize_t column = 0; column < grid.columns; ++column) {
        const Integer digit = grid.at(row, column);
        library::expect_within(digit, 0, std::min<Integer>(side, symbols.size() - 1), "a cell");
        sudoku.cells += symbols[digit];
      }
    }
  };
  const auto write = [&](std::size_t record, SudokuSolution& solution) {
    count[record] = solution.count;
    if (cells == nullptr) return static_cast<void>(solutions[record] = std::move(solution.cells));
    std::ranges::transform(solution.cells, cells + offsets[record],
                           [](char symbol) { return symbol <= '9' ? symbol - '0' : symbol - 'A' + 10; });
  };
  call.solve<Sudoku, SudokuSolution>(read, write, PuzzleOptions{most});
  if (cells == nullptr) call.set("solution", solutions);
  call.finish();
}

void flows(Texts texts, Given given_grids, std::uint8_t rule, std::uint64_t most, const Resources& resources,
           Given progress, const py::dict& results) {
  using Paths = std::map<std::string, std::vector<std::pair<int, int>>>;
  const Records grids(given_grids);
  const std::size_t size = texts.size() + grids.size();
  const std::vector<std::size_t> offsets = grids.offsets();
  BatchCall call(size, resources, progress, results);
  auto* const count = call.column<std::uint64_t>("count", size);
  auto* const cells = grids.is_given() ? call.column<std::int32_t>("solution", offsets.back()) : nullptr;
  std::vector<Paths> paths(size);
  const auto read = [&](std::size_t record, FlowBoard& board) {
    board.rule = static_cast<FlowBoard::Rule>(rule);
    if (!grids.is_given()) return static_cast<void>(board.rows = texts[record]);
    const Matrix grid = grids[record];
    Text text;
    text << grid.columns << ' ' << grid.rows;
    for (py::ssize_t row = 0; row < grid.rows; ++row) {
      for (py::ssize_t column = 0; column < grid.columns; ++column) {
        const Integer pipe = grid.at(row, column);
        library::expect_within(pipe, 0, 999'999, "a cell");
        text << (column == 0 ? '\n' : ' ');
        pipe == 0 ? text << '.' : text << pipe;
      }
    }
    board.rows = text.view();
  };
  const auto write = [&](std::size_t record, const FlowSolution& solution) {
    count[record] = solution.count;
    const py::ssize_t width = cells != nullptr ? grids[record].columns : 0;
    for (const auto& [name, path] : solution.paths) {
      auto& copy = paths[record][name];
      for (const auto [row, column] : path) copy.emplace_back(row, column);
      if (cells == nullptr) continue;
      const int pipe = std::stoi(name);
      for (const auto [row, column] : path) cells[offsets[record] + row * width + column] = pipe;
    }
  };
  call.solve<FlowBoard, FlowSolution>(read, write, PuzzleOptions{most});
  call.set("paths", paths);
  call.finish();
}

void alphametics(Texts texts, int base, std::uint64_t most, const Resources& resources, Given progress,
                 const py::dict& results) {
  BatchCall call(texts.size(), resources, progress, results);
  auto* const count = call.column<std::uint64_t>("count", texts.size());
  std::vector<std::map<std::string, int>> digits(texts.size());
  const auto write = [&](std::size_t record, AlphameticSolution& solution) {
    count[record] = solution.count;
    digits[record] = std::move(solution.digits);
  };
  call.solve<Alphametic, AlphameticSolution>(
      [&](std::size_t record, Alphametic& puzzle) { puzzle = {texts[record], base}; }, write,
      PuzzleOptions{most});
  call.set("digits", digits);
  call.finish();
}

}  // namespace

void bind_families(py::module_& module) {
  module.def("knapsacks", knapsacks);
  module.def("binpacks", binpacks);
  module.def("planets", planets);
  module.def("blueprints", blueprints);
  module.def("sudokus", sudokus);
  module.def("flows", flows);
  module.def("alphametics", alphametics);
}

}  // namespace brood::python

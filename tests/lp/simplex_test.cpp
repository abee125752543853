// The simplex against Clp, on programs that change between solves as they do in a search.
#include "engine/lp/simplex.hpp"

#include <coin/Clp_C_Interface.h>
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <optional>

#include "engine/core/random.hpp"

namespace brood::lp {
namespace {

struct LinearProgram {
  struct Row {
    std::vector<Entry> entries;
    double lower;
    double upper;
  };

  // None if it is infeasible.
  std::optional<double> solve_with_clp() const {
    const std::unique_ptr<Clp_Simplex, void (*)(Clp_Simplex*)> clp(Clp_newModel(), Clp_deleteModel);
    Clp_setLogLevel(clp.get(), 0);
    const std::vector<CoinBigIndex> none(costs.size() + 1);
    Clp_loadProblem(clp.get(), static_cast<int>(costs.size()), 0, none.data(), nullptr, nullptr, lower.data(),
                    upper.data(), costs.data(), nullptr, nullptr);
    for (const Row& row : rows) {
      std::vector<int> columns;
      std::vector<double> values;
      for (const Entry& entry : row.entries) {
        columns.push_back(entry.index);
        values.push_back(entry.value);
      }
      const std::array<CoinBigIndex, 2> starts{0, static_cast<CoinBigIndex>(columns.size())};
      Clp_addRows(clp.get(), 1, &row.lower, &row.upper, starts.data(), columns.data(), values.data());
    }
    Clp_dual(clp.get(), 0);
    return Clp_isProvenOptimal(clp.get()) != 0 ? std::optional(Clp_objectiveValue(clp.get())) : std::nullopt;
  }

  // The bound on `with_costs` that follows from these multipliers of the rows.
  double bound_by(const std::vector<Entry>& multipliers, std::vector<double> with_costs) const {
    double bound = 0;
    for (const auto& [row, multiplier] : multipliers) {
      bound += multiplier * (multiplier > 0 ? rows[row].lower : rows[row].upper);
      subtract(with_costs.data(), multiplier, rows[row].entries);
    }
    for (std::size_t column = 0; column < costs.size(); ++column)
      bound += with_costs[column] * (with_costs[column] > 0 ? lower : upper)[column];
    return bound;
  }

  std::vector<double> costs;
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<Row> rows;
};

// Returns the iterations, and counts the infeasible solves.
std::uint64_t follow_clp(std::uint64_t seed, Kernel kernel, int& infeasible) {
  Random random(seed);
  const int size = random.between(2, seed % 10 == 0 ? 200 : 30);
  const int largest = random.pick(std::array{1, 1, 9, 500});
  LinearProgram program{{}, std::vector<double>(size), std::vector<double>(size, 4), {}};
  std::vector<double> inside(size);
  for (double& value : inside) {
    value = random.between(0, 4);
    program.costs.push_back(random.between(-largest, largest));
  }
  Simplex simplex(program.costs, kernel);
  std::vector<Entry> multipliers;
  for (int round = 0; round < 6; ++round) {
    for (int added = random.between(1, size / 4 + 1); added > 0; --added) {
      LinearProgram::Row& row = program.rows.emplace_back();
      for (int column = random.between(0, size / 2); column < size; column += random.between(1, size / 3 + 1))
        row.entries.push_back({column, (random.below(3) == 0 ? -1.0 : 1.0) * random.between(1, largest)});
      row.lower = row.upper = dot(inside.data(), row.entries);
      if (random.below(4) != 0) row.lower -= random.between(0, 20 * largest);
      simplex.add_row(row.entries, row.lower, row.upper);
    }
    for (int column = 0; column < size; ++column) {
      const bool narrowed = random.below(8) == 0;
      program.lower[column] = narrowed ? random.between(0, 4) : 0;
      program.upper[column] = narrowed ? std::max<double>(program.lower[column], random.between(0, 4)) : 4;
      simplex.set_bounds(column, program.lower[column], program.upper[column]);
    }
    const std::optional<double> expected = program.solve_with_clp();
    if (simplex.solve({.iterations = 2}) == Status::paused && expected) {
      simplex.duals(multipliers);
      EXPECT_LE(program.bound_by(multipliers, program.costs), *expected + 1e-5 * largest);
    }
    const Simplex::State saved = simplex.state();
    simplex.solve();
    simplex.restore(saved);
    EXPECT_EQ(simplex.solve(), expected ? Status::optimal : Status::infeasible) << seed;
    if (!expected) {
      ++infeasible;
      simplex.farkas_ray(multipliers);
      EXPECT_GT(program.bound_by(multipliers, std::vector<double>(size)), 0) << seed;
      continue;
    }
    simplex.duals(multipliers);
    EXPECT_NEAR(simplex.objective(), *expected, 1e-5 * largest) << seed;
    EXPECT_NEAR(program.bound_by(multipliers, program.costs), *expected, 1e-5 * largest) << seed;

    std::vector<bool> unwanted(program.rows.size());
    for (int row = simplex.rows(); row-- > 0;) {
      unwanted[row] = simplex.is_slack(row) && random.below(3) == 0;
      if (unwanted[row]) program.rows.erase(program.rows.begin() + row);
    }
    simplex.remove_rows(unwanted);
  }
  return simplex.iterations();
}

TEST(Simplex, AgreesWithClpAndTakesTheSameStepsOnEveryKernel) {
  int infeasible = 0;
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    const std::uint64_t iterations = follow_clp(seed, Kernel::scalar, infeasible);
    for (const Kernel kernel : available_kernels()) {
      int again = 0;
      if (kernel == Kernel::scalar) continue;
      EXPECT_EQ(follow_clp(seed, kernel, again), iterations);
    }
  }
  EXPECT_GT(infeasible, 50);
  EXPECT_LT(infeasible, 500);
}

}  // namespace
}  // namespace brood::lp

// Models made in C++, without FlatZinc.
#include "engine/model/builder.hpp"

#include <gtest/gtest.h>

#include "engine/cp/solve_model.hpp"

namespace brood::model {
namespace {

TEST(Builder, MakesAModelThatCanBeCopiedChangedAndSolved) {
  Model model;
  Builder builder(model);
  const Atom x = builder.add_integer(0, 9);
  const Atom y = builder.add_integer(0, 9);
  const Atom large = builder.add_boolean();
  builder.enforce(builder.add_linear({{{1, x}, {1, y}}}, Relation::at_most, 4), ~large);
  builder.add_linear({{{2, x}, {3, y}}}, Relation::at_most, 20);
  builder.set_objective(Sense::maximize, {{3, x}, {4, y}, {10, ~large}, {1, Atom{100}}});
  const auto optimum = [](const Model& solved) {
    const cp::Verdict verdict =
        cp::solve(solved, {}, {[](const Assignment&, std::string_view) { return true; }});
    return verdict.complete ? verdict.bound : std::nullopt;
  };
  Model copy = model;
  Builder(copy).add_linear({{{1, x}}}, Relation::at_most, 1);
  Builder(copy).add_linear({{{1, y}}}, Relation::at_most, 5);
  EXPECT_EQ(optimum(model), 129);
  EXPECT_EQ(optimum(copy), 126);
}

TEST(Builder, RefusesWhatIsIllFormed) {
  Model model;
  Builder builder(model);
  builder.set_line(7);
  const Atom x = builder.add_integer(0, 9);
  const Argument one = builder.add_atom(x);
  const Argument two = builder.add_atoms({{x, x}});
  const int different = builder.add(Kind::all_different, {two});
  const std::vector<std::function<void()>> faults = {
      [&] { builder.add(Kind::equal, {one}); },
      [&] { builder.add(Kind::equal, {one, two}); },
      [&] { builder.add(Kind::any, {two}); },
      [&] { builder.add(Kind::sum_equal, {two, two, one}); },
      [&] { builder.add(Kind::sum_equal, {builder.add_atom({1}), two, one}); },
      [&] { builder.add(Kind::all_different, {{99, 2}}); },
      [&] { builder.add_atom({0, 5}); },
      [&] { builder.add_atom(~x); },
      [&] { builder.add_atom({INT64_MIN}); },
      [&] { builder.add_set({{1, 2}, {3, 4}}); },
      [&] { builder.enforce(different, Atom::truth(true)); },
  };
  for (const auto& fault : faults) {
    try {
      fault();
      ADD_FAILURE() << &fault - faults.data();
    } catch (const Error& error) {
      EXPECT_EQ(error.line(), 7);
    }
  }
  EXPECT_EQ(model.constraints.size(), 1U);
}

}  // namespace
}  // namespace brood::model

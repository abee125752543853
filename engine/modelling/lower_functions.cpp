// Constraints of the form target = f(operands). One that may be off gets a result of its own, which equals
// the target only while it is on, and stand-ins for the operands at which f is not always defined.
#include <algorithm>
#include <utility>

#include "engine/modelling/lowering.hpp"

namespace brood::modelling {
namespace {

Value reach_of(Range range) { return std::max(-range.min, range.max); }

}  // namespace

Range Lowering::hull_of(std::span<const Atom> atoms) const {
  Range hull = bounds(atoms[0]);
  for (const Atom atom : atoms)
    hull = {std::min(hull.min, bounds(atom).min), std::max(hull.max, bounds(atom).max)};
  return hull;
}

Range Lowering::product_range(Atom a, Atom b) const {
  const Range x = bounds(a), y = bounds(b);
  const auto [min, max] =
      std::minmax({Wide{x.min} * y.min, Wide{x.min} * y.max, Wide{x.max} * y.min, Wide{x.max} * y.max});
  return {checked(min), checked(max)};
}

void Lowering::lower_function(const Statement& statement, Atom condition) {
  const Atom target = atom_of(statement.expressions[0]);
  Atoms operands = atoms_of(std::span(statement.expressions).subspan(1));
  // It takes the range of f, which is needed only where the constraint may be off.
  const auto result = [&](const auto& range) {
    return is_true(condition) ? target : stand_in(target, {range()}, condition);
  };
  switch (statement.form) {
    case Form::maximum:
    case Form::minimum:
      return post(statement.form == Form::maximum ? Kind::array_maximum : Kind::array_minimum,
                  {one(result([&] { return hull_of(operands); })), operands});
    case Form::absolute:
      return post(Kind::absolute,
                  {operands, one(result([&] { return Range{0, reach_of(bounds(operands[0]))}; }))});
    case Form::product: {
      operands.resize(std::max<std::size_t>(operands.size(), 2), Atom{1});
      Atom product = operands[0];
      for (const Atom& factor : std::span(operands).subspan(1)) {
        const auto range = [&] { return product_range(product, factor); };
        const Atom next = &factor == &operands.back() ? result(range) : new_integer({range()});
        post(Kind::times, {one(product), one(factor), one(next)});
        product = next;
      }
      return;
    }
    case Form::division:
    case Form::modulo: {
      const Range range = bounds(operands[1]);
      const Atom divisor =
          stand_in(operands[1], {{std::min<Value>(range.min, 1), std::max<Value>(range.max, 1)}}, condition);
      const Value reach = reach_of(bounds(operands[0]));
      return post(statement.form == Form::division ? Kind::quotient : Kind::remainder,
                  {one(operands[0]), one(divisor), one(result([&] { return Range{-reach, reach}; }))});
    }
    default: {
      const std::span<const Atom> entries = std::span(operands).subspan(1);
      const Atom index = stand_in(operands[0], {{0, std::ssize(entries) - 1}}, condition);
      return post(Kind::element,
                  {one(shifted(index, 1)), entries, one(result([&] { return hull_of(entries); }))});
    }
  }
}

}  // namespace brood::modelling

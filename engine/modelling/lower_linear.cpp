// Sums and Boolean connectives.
#include <algorithm>
#include <utility>

#include "engine/modelling/lowering.hpp"

namespace brood::modelling {

void Lowering::lower_linear(const Statement& statement, Atom condition) {
  Sum sum = sum_of(statement.expressions[0]);
  const Range range = range_of(sum);
  const model::IntSet allowed = model::intersection(ranges_of(statement.numbers), {range});
  if (allowed.empty()) return post_clause({~condition});
  const Value min = allowed.front().min, max = allowed.back().max;
  if (min == max) return post(std::move(sum), Relation::equal, min, condition);
  if (min > range.min) post(sum, Relation::at_least, min, condition);
  if (max < range.max) post(sum, Relation::at_most, max, condition);
  if (allowed.size() == 1) return;
  if (allowed.size() == 2 && allowed[0].max + 2 == allowed[1].min)
    return post(std::move(sum), Relation::not_equal, allowed[0].max + 1, condition);
  post(Kind::member, {one(atom_of(std::move(sum))), one({builder_.add_set(allowed), -1, model::Type::set})},
       condition);
}

void Lowering::lower_boolean(const Statement& statement, Atom condition) {
  Atoms literals = literals_of(statement.literals);
  switch (statement.form) {
    case Form::bool_or:
      if (!is_true(condition)) literals.push_back(~condition);
      return post_clause(literals);
    case Form::bool_and:
      return post(Kind::all, {literals}, condition);
    case Form::bool_xor:
      return post(Kind::odd, {literals}, condition);
    default:
      return post(count_of(literals),
                  statement.form == Form::exactly_one ? Relation::equal : Relation::at_most, 1, condition);
  }
}

Lowering::Sum Lowering::count_of(const Atoms& literals) {
  Sum count;
  count.terms.reserve(literals.size());
  for (const Atom literal : literals) count.terms.push_back({1, literal});
  return count;
}

}  // namespace brood::modelling

#include <brood/model.hpp>
#include <stdexcept>

namespace brood::cp_model {
namespace {

void refuse_if_overflowed(bool overflowed) {
  if (overflowed) throw std::overflow_error("a coefficient or a constant passes 64 bits");
}

}  // namespace

LinearExpr::LinearExpr(BoolVar boolean)
    : terms{boolean.literal < 0 ? Term{~boolean.literal, -1} : Term{boolean.literal, 1}},
      constant(boolean.literal < 0 ? 1 : 0) {}

LinearExpr& LinearExpr::operator+=(const LinearExpr& other) {
  if (&other == this) return *this *= 2;
  refuse_if_overflowed(__builtin_add_overflow(constant, other.constant, &constant));
  terms.insert(terms.end(), other.terms.begin(), other.terms.end());
  return *this;
}

LinearExpr& LinearExpr::operator-=(const LinearExpr& other) { return *this += -other; }

LinearExpr& LinearExpr::operator*=(std::int64_t factor) {
  refuse_if_overflowed(__builtin_mul_overflow(constant, factor, &constant));
  for (Term& term : terms)
    refuse_if_overflowed(__builtin_mul_overflow(term.coefficient, factor, &term.coefficient));
  return *this;
}

}  // namespace brood::cp_model

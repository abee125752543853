// a * b = product, on bounds. Factors of known sign are mirrored to be non-negative, where the product grows
// with each. A factor with one or two values needs only linear equations.
#include <algorithm>
#include <array>
#include <memory>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

class Product final : public Propagator {
 public:
  Product(Term a, Term b, Term product) : a_(a), b_(b), product_(product) {}

  bool propagate(Solver& solver) override {
    solver.spend(24);
    Term a = a_;
    Term b = b_;
    Term product = product_;
    for (Term* factor : {&a, &b}) {
      if (solver.min(*factor) >= 0 || solver.max(*factor) > 0) continue;
      *factor = -*factor;
      product = -product;
    }
    if (solver.min(a) < 0 || solver.min(b) < 0) {
      return bound_by_corners(solver) && bound_factor(solver, a, b, product) &&
             bound_factor(solver, b, a, product);
    }
    if (!solver.imply(at_least(product, Wide{solver.min(a)} * solver.min(b)),
                      {solver.min_lit(a), solver.min_lit(b)}))
      return false;
    const Wide most = Wide{solver.max(a)} * solver.max(b);
    return solver.imply(at_most(product, most),
                        {at_least(a, 0), at_least(b, 0), solver.max_lit(a), solver.max_lit(b)}) &&
           divide(solver, a, b, product) && divide(solver, b, a, product);
  }

 private:
  // Bounds `factor`, with both factors non-negative.
  static bool divide(Solver& solver, Term factor, Term other, Term product) {
    const Value most = solver.max(product);
    if (solver.min(other) > 0 && most >= 0 && !solver.is_unbounded(product) &&
        !solver.imply(at_most(factor, most / solver.min(other)),
                      {solver.max_lit(product), solver.min_lit(other)}))
      return false;
    const Value least = solver.min(product);
    return least <= 0 || solver.max(other) <= 0 ||
           solver.imply(at_least(factor, (least - 1) / solver.max(other) + 1),
                        {solver.min_lit(product), solver.max_lit(other), at_least(other, 0)});
  }

  // A product is linear in each factor, so its extremes are at the corners.
  bool bound_by_corners(Solver& solver) const {
    const std::array causes{solver.min_lit(a_), solver.max_lit(a_), solver.min_lit(b_), solver.max_lit(b_)};
    const auto [least, most] =
        std::minmax({Wide{solver.min(a_)} * solver.min(b_), Wide{solver.min(a_)} * solver.max(b_),
                     Wide{solver.max(a_)} * solver.min(b_), Wide{solver.max(a_)} * solver.max(b_)});
    return solver.imply(at_least(product_, least), causes) && solver.imply(at_most(product_, most), causes);
  }

  // Bounds a factor of either sign.
  static bool bound_factor(Solver& solver, Term factor, Term other, Term product) {
    if (solver.min(other) > 0)
      return cap(solver, factor, other, product) && cap(solver, -factor, other, -product);
    if (solver.min(product) <= 0 && solver.max(product) >= 0) return true;
    // The product is not zero, so neither factor is, and neither is larger than the product.
    if (solver.max(product) < 0) product = -product;
    if (solver.min(factor) == 0 &&
        !solver.imply(at_least(factor, 1), {at_least(factor, 0), at_least(product, 1)}))
      return false;
    const std::array causes{at_least(product, 1), solver.max_lit(product)};
    const Value most = solver.max(product);
    return solver.is_unbounded(product) ||
           (solver.imply(at_most(factor, most), causes) && solver.imply(at_least(factor, -most), causes));
  }

  // factor <= product / other, with `other` positive.
  static bool cap(Solver& solver, Term factor, Term other, Term product) {
    if (solver.is_unbounded(product) || solver.min(other) <= 0) return true;
    const Value most = solver.max(product);
    const Value divisor = most >= 0 ? solver.min(other) : solver.max(other);
    return solver.imply(
        at_most(factor, floor_div<Wide>(most, divisor)),
        {solver.max_lit(product), solver.min_lit(other), most >= 0 ? always : solver.max_lit(other)});
  }

  Term a_;
  Term b_;
  Term product_;
};

}  // namespace

void post_product(Encoder& encoder, Term a, Term b, Term product) {
  if (encoder.size(b) < encoder.size(a)) std::swap(a, b);
  if (encoder.is_fixed(a)) return post_sum_equal(encoder, always, {{encoder.min(a), b}, {-1, product}}, 0);
  if (encoder.min(a) == 0 && encoder.max(a) == 1 && encoder.min(b) >= 0) {
    const Lit on = at_least(a, 1);
    encoder.clause({at_least(product, 0)});
    encoder.clause({on, at_most(product, 0)});
    post_precedence(encoder, always, product, 0, b);
    return post_precedence(encoder, on, b, 0, product);
  }
  if (a == b) return post_power(encoder, a, constant(2), product);
  encoder.add(std::make_unique<Product>(a, b, product), Cost::cheap, both_bounds(std::array{a, b, product}));
}

}  // namespace brood::cp

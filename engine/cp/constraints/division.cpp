// Division that truncates: dividend = divisor * quotient + remainder, where the remainder is smaller than the
// divisor and does not differ in sign from the dividend.
#include <algorithm>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

Wide largest_magnitude(const Encoder& encoder, Term term) {
  return std::max(magnitude(encoder.min(term)), magnitude(encoder.max(term)));
}

// A new variable no larger than `term`, nor than `limit`, and not of the opposite sign.
Term new_share(Encoder& encoder, Term term, Wide limit) {
  return encoder.new_int(std::clamp<Wide>(encoder.min(term), -limit, 0),
                         std::clamp<Wide>(encoder.max(term), 0, limit));
}

void share_sign(Encoder& encoder, Term whole, Term share) {
  encoder.clause({~at_least(whole, 0), at_least(share, 0)});
  encoder.clause({~at_most(whole, 0), at_most(share, 0)});
}

void post_division(Encoder& encoder, Term dividend, Term divisor, Term quotient, Term remainder) {
  encoder.clause({~encoder.equals(divisor, 0)});
  const Wide largest = largest_magnitude(encoder, dividend);
  encoder.restrict(quotient, -largest, largest);
  share_sign(encoder, dividend, remainder);
  for (const Term signed_remainder : {remainder, -remainder}) {
    post_precedence(encoder, at_least(divisor, 1), signed_remainder, 1, divisor);
    post_precedence(encoder, at_most(divisor, -1), signed_remainder, 1, -divisor);
  }
  if (encoder.is_fixed(divisor) && magnitude(encoder.min(divisor)) < Value{1} << 56) {
    share_sign(encoder, dividend, encoder.min(divisor) > 0 ? quotient : -quotient);
    return post_sum_equal(encoder, always, {{encoder.min(divisor), quotient}, {1, remainder}, {-1, dividend}},
                          0);
  }
  const Term multiple = new_share(encoder, dividend, largest);
  share_sign(encoder, dividend, multiple);
  post_product(encoder, divisor, quotient, multiple);
  post_sum_equal(encoder, always, {{1, multiple}, {1, remainder}, {-1, dividend}}, 0);
}

}  // namespace

void post_quotient(Encoder& encoder, Term dividend, Term divisor, Term quotient) {
  post_division(encoder, dividend, divisor, quotient,
                new_share(encoder, dividend, largest_magnitude(encoder, divisor)));
}

void post_remainder(Encoder& encoder, Term dividend, Term divisor, Term remainder) {
  const Wide largest = largest_magnitude(encoder, dividend);
  post_division(encoder, dividend, divisor, encoder.new_int(-largest, largest), remainder);
}

}  // namespace brood::cp

// forward[i] = j exactly when backward[j] = i: one equivalence between value literals for each pair.
#include "engine/cp/constraints.hpp"

namespace brood::cp {

void post_inverse(Encoder& encoder, Terms forward, Value forward_first, Terms backward,
                  Value backward_first) {
  if (forward.size() != backward.size()) return encoder.clause({});
  const Wide size = forward.size();
  for (const Term term : forward) encoder.restrict(term, backward_first, backward_first + size - 1);
  for (const Term term : backward) encoder.restrict(term, forward_first, forward_first + size - 1);
  for (std::size_t i = 0; i < forward.size(); ++i) {
    for (std::size_t j = 0; j < backward.size(); ++j) {
      const Lit ahead = encoder.equals(forward[i], Wide{backward_first} + j);
      encoder.share_equals(backward[j], Wide{forward_first} + i, ahead);
    }
  }
}

}  // namespace brood::cp

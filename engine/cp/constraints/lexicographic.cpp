// Lexicographic order, by a Boolean for each position that is true while all before it are tied.
#include <algorithm>

#include "engine/cp/constraints.hpp"

namespace brood::cp {

void post_lexicographic(Encoder& encoder, Terms lower, Terms higher, bool strict) {
  const std::size_t length = std::min(lower.size(), higher.size());
  const bool tie_allowed = strict ? lower.size() < higher.size() : lower.size() <= higher.size();
  const auto is_boolean = [&](Term term) { return encoder.min(term) >= 0 && encoder.max(term) <= 1; };
  Lit tied = always;
  for (std::size_t i = 0; i < length; ++i) {
    const Lit still_tied = encoder.new_bool();
    encoder.clause({~still_tied, tied});
    post_precedence(encoder, tied, lower[i], 0, higher[i]);
    post_precedence(encoder, still_tied, higher[i], 0, lower[i]);
    if (is_boolean(lower[i]) && is_boolean(higher[i])) {
      encoder.clause({~tied, still_tied, at_most(lower[i], 0)});
      encoder.clause({~tied, still_tied, at_least(higher[i], 1)});
    } else {
      post_precedence(encoder, all_of(encoder, {tied, ~still_tied}), lower[i], 1, higher[i]);
    }
    tied = still_tied;
  }
  if (!tie_allowed) encoder.clause({~tied});
}

}  // namespace brood::cp

// Maximum, minimum and absolute value. Precedences keep the maximum above every term; the propagator makes
// sure that some term reaches it.
#include <algorithm>
#include <array>
#include <memory>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

class Maximum final : public Propagator {
 public:
  Maximum(Terms terms, Term maximum) : terms_(terms.begin(), terms.end()), maximum_(maximum) {}

  bool propagate(Solver& solver) override {
    solver.spend(terms_.size());
    const Value least = solver.min(maximum_);
    Value highest = -max_value;
    int reaching = 0;
    int last_reaching = 0;
    for (int index = 0; index < static_cast<int>(terms_.size()); ++index) {
      const Value max = solver.max(terms_[index]);
      highest = std::max(highest, max);
      if (max < least) continue;
      ++reaching;
      last_reaching = index;
    }
    if (highest < solver.max(maximum_) && !solver.set(at_most(maximum_, highest), {id(), ceiling}))
      return false;
    return reaching != 1 || solver.set(at_least(terms_[last_reaching], least), {id(), last_reaching, least});
  }

  void explain(const Solver& /*solver*/, Lit lit, const Reason& reason, int /*when*/,
               std::vector<Lit>& causes) override {
    // Either no term reaches `height`, or the maximum does and only one term can.
    const Wide height = reason.index == ceiling ? Wide{(~lit).bound} + maximum_.offset : reason.value;
    for (int index = 0; index < static_cast<int>(terms_.size()); ++index)
      causes.push_back(index == reason.index ? at_least(maximum_, height) : ~at_least(terms_[index], height));
  }

 private:
  static constexpr int ceiling = -1;

  std::vector<Term> terms_;
  Term maximum_;
};

}  // namespace

void post_maximum(Encoder& encoder, Terms terms, Term maximum) {
  if (terms.empty()) return encoder.clause({});
  Value highest = -max_value;
  std::vector<View> watched{maximum.view};
  for (const Term term : terms) {
    highest = std::max(highest, encoder.max(term));
    encoder.clause({at_least(maximum, encoder.min(term))});
    watched.push_back(opposite(term.view));
  }
  encoder.clause({at_most(maximum, highest)});
  for (const Term term : terms) post_precedence(encoder, always, term, 0, maximum);
  encoder.add(std::make_unique<Maximum>(terms, maximum), Cost::cheap, watched);
}

void post_minimum(Encoder& encoder, Terms terms, Term minimum) {
  std::vector<Term> mirrored(terms.size());
  std::ranges::transform(terms, mirrored.begin(), [](Term term) { return -term; });
  post_maximum(encoder, mirrored, -minimum);
}

void post_absolute(Encoder& encoder, Term term, Term absolute) {
  encoder.clause({at_least(absolute, 0)});
  if (encoder.min(term) >= 0) return post_equal(encoder, always, term, absolute);
  if (encoder.max(term) <= 0) return post_equal(encoder, always, -term, absolute);
  post_maximum(encoder, std::array{term, -term}, absolute);
}

}  // namespace brood::cp

#include "engine/cp/pool.hpp"

#include <algorithm>
#include <utility>

namespace brood::cp {

void Pool::offer(Solution solution, std::optional<Term> objective) {
  const Value value = objective ? solution[*objective] : 0;
  const auto is_wanted = [&] {
    const std::shared_ptr<const Incumbent> best = incumbent();
    return !finished_ && (!best || value < best->objective);
  };
  if (!is_wanted()) return;
  const auto found = std::make_shared<const Incumbent>(Incumbent{std::move(solution), value});
  const Publish publish = report_(found->solution);
  const std::lock_guard turn(publishing_);
  if (!is_wanted()) return;
  // Only a solution that has been published may bound the others' search.
  const bool go_on = publish() && objective;
  const std::lock_guard lock(mutex_);
  incumbent_ = found;
  if (!go_on) finished_ = true;
  if (objective) announce_progress();
}

// The caller holds the mutex. A bound past the incumbent is left to become a proof.
void Pool::announce_progress() {
  Progress progress{std::nullopt, verdict_.bound == -max_value ? std::nullopt : verdict_.bound};
  if (incumbent_) progress.objective = incumbent_->objective;
  if (incumbent_ && progress.bound >= progress.objective) return;
  if (settings_.on_progress) settings_.on_progress(progress);
  if (progress.gap().value_or(settings_.gap + 1) <= settings_.gap && !finished_.exchange(true))
    verdict_.within_gap = true;
}

std::shared_ptr<const Pool::Incumbent> Pool::incumbent() const {
  const std::lock_guard lock(mutex_);
  return incumbent_;
}

Value Pool::raise_bound(Value bound) {
  const std::lock_guard lock(mutex_);
  if (verdict_.bound && *verdict_.bound >= bound) return *verdict_.bound;
  verdict_.bound = bound;
  announce_progress();
  return bound;
}

std::vector<std::vector<Lit>> Pool::trade(int worker, std::vector<std::vector<Lit>>& own,
                                          std::uint64_t& read) {
  constexpr std::size_t most_kept = 2048;
  // Clauses are copied, and old ones freed, outside the lock.
  std::shared_ptr<const Batch> given;
  if (!own.empty()) given = std::make_shared<const Batch>(Batch{worker, std::exchange(own, {})});
  std::vector<std::shared_ptr<const Batch>> unread;
  std::shared_ptr<const Batch> dropped;
  {
    const std::lock_guard lock(trading_);
    unread.assign(
        batches_.begin() + static_cast<std::ptrdiff_t>(std::max(read, batches_dropped_) - batches_dropped_),
        batches_.end());
    if (given) batches_.push_back(std::move(given));
    read = batches_dropped_ + batches_.size();
    if (batches_.size() > most_kept) {
      dropped = std::move(batches_.front());
      batches_.pop_front();
      ++batches_dropped_;
    }
  }
  std::vector<std::vector<Lit>> taken;
  for (const std::shared_ptr<const Batch>& batch : unread) {
    if (batch->worker != worker) taken.insert(taken.end(), batch->clauses.begin(), batch->clauses.end());
  }
  return taken;
}

std::vector<PortableCut> Pool::trade_cuts(std::vector<PortableCut> own, std::size_t& read) {
  constexpr std::size_t most_kept = 4096;
  const std::lock_guard lock(trading_cuts_);
  std::vector<PortableCut> taken(cuts_.begin() + static_cast<std::ptrdiff_t>(read), cuts_.end());
  own.resize(std::min(own.size(), most_kept - cuts_.size()));
  std::ranges::move(own, std::back_inserter(cuts_));
  read = cuts_.size();
  return taken;
}

std::optional<GuidingPath> Pool::take_branch() {
  const std::lock_guard lock(mutex_);
  if (branches_.empty()) return std::nullopt;
  GuidingPath path = std::move(branches_.back());
  branches_.pop_back();
  ++branches_taken_;
  if (has_company() && branches_.empty()) {
    if (std::optional<GuidingPath> other = path.split()) branches_.push_back(std::move(*other));
  }
  return path;
}

bool Pool::return_branch(std::optional<GuidingPath> rest) {
  const std::lock_guard lock(mutex_);
  if (rest) branches_.push_back(std::move(*rest));
  return --branches_taken_ == 0 && branches_.empty();
}

void Pool::prove() {
  const std::scoped_lock lock(publishing_, mutex_);
  // Once the search is stopped, solutions are turned away, and a worker's proof may rest on one of them.
  if (!finished_.exchange(true)) verdict_.complete = true;
}

void Pool::note_overflow() {
  const std::lock_guard lock(mutex_);
  verdict_.overflowed = true;
}

void Pool::add(const Statistics& statistics) {
  const std::lock_guard lock(mutex_);
  verdict_.statistics.add(statistics);
}

Verdict Pool::verdict() const {
  const std::lock_guard lock(mutex_);
  Verdict verdict = verdict_;
  if (incumbent_ && verdict.bound)
    verdict.bound =
        verdict.complete ? incumbent_->objective : std::min(*verdict.bound, incumbent_->objective);
  if (verdict.bound == -max_value) verdict.bound.reset();
  return verdict;
}

}  // namespace brood::cp

#include "engine/cp/relaxation/tree.hpp"

#include <algorithm>
#include <utility>

namespace brood::cp {
namespace {

bool comes_later(const Node& a, const Node& b) {
  return a.bound != b.bound ? a.bound > b.bound : a.estimate > b.estimate;
}

}  // namespace

std::optional<Node> Tree::take(Value limit) {
  const std::lock_guard lock(mutex_);
  while (!stack_.empty() && stack_.back().bound > limit) stack_.pop_back();
  if (!heap_.empty() && heap_.front().bound > limit) heap_.clear();
  std::vector<Node>& source = stack_.empty() ? heap_ : stack_;
  if (source.empty()) return std::nullopt;
  if (stack_.empty()) std::ranges::pop_heap(heap_, comes_later);
  Node node = std::move(source.back());
  source.pop_back();
  taken_.insert(node.bound);
  return node;
}

void Tree::give_back(Value bound, std::vector<Node>& open) {
  const std::lock_guard lock(mutex_);
  for (Node& node : open) {
    if (heap_.size() >= most_open_) {
      stack_.push_back(std::move(node));
      continue;
    }
    heap_.push_back(std::move(node));
    std::ranges::push_heap(heap_, comes_later);
  }
  open.clear();
  taken_.erase(taken_.find(bound));
}

std::optional<Value> Tree::bound() const {
  const std::lock_guard lock(mutex_);
  if (heap_.empty() && stack_.empty() && taken_.empty()) return std::nullopt;
  Value least = heap_.empty() ? max_value : heap_.front().bound;
  for (const Node& node : stack_) least = std::min(least, node.bound);
  return taken_.empty() ? least : std::min(least, *taken_.begin());
}

double Tree::best_estimate() const {
  const std::lock_guard lock(mutex_);
  return heap_.empty() ? 1e300 : heap_.front().estimate;
}

std::size_t Tree::bytes() const {
  const std::lock_guard lock(mutex_);
  return (heap_.capacity() + stack_.capacity()) * sizeof(Node) +
         (heap_.size() + stack_.size()) * 3 * sizeof(Branch);
}

}  // namespace brood::cp

// The open nodes of branch and bound, shared by all threads. A node is a list of literals, so it means the
// same to every worker, whatever its relaxation. Thread-safe.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "engine/cp/literal.hpp"

namespace brood::cp {

struct Branch {
  std::shared_ptr<Branch> parent;
  Lit lit;

  Branch(std::shared_ptr<Branch> above, Lit decision) : parent(std::move(above)), lit(decision) {}
  Branch(const Branch&) = delete;
  Branch& operator=(const Branch&) = delete;
  // A long chain must not be freed by recursion.
  ~Branch() {
    while (parent.use_count() == 1) parent = std::shared_ptr(parent->parent);
  }
};

struct Node {
  std::shared_ptr<Branch> branch;  // Null at the root.
  Value bound = -max_value;        // Proven, on the objective of any solution below.
  double estimate = -1e300;        // The parent's relaxation, which orders nodes of one bound.
  double step = 0;                 // How far the last branch moved its column; 0 if there was none.
};

class Tree {
 public:
  explicit Tree(std::size_t most_open) : most_open_(most_open) {}

  // A node whose bound is at most `limit`, if one is free. The caller must give back what is left of it.
  std::optional<Node> take(Value limit);
  // Replaces a node that was taken, and had that bound, by those that are left open below it.
  void give_back(Value bound, std::vector<Node>& open);

  // The least bound of any node, taken or not. None once the tree is closed.
  std::optional<Value> bound() const;
  // The estimate of the best free node.
  double best_estimate() const;
  std::size_t bytes() const;

 private:
  mutable std::mutex mutex_;
  std::size_t most_open_;
  std::vector<Node> heap_{Node()};
  std::vector<Node> stack_;  // What does not fit in the heap, to be searched first.
  std::multiset<Value> taken_;
};

}  // namespace brood::cp

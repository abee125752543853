#include "engine/cp/loader/variables.hpp"

#include <algorithm>
#include <utility>

namespace brood::cp {
namespace {

// Calls `visit` with each element.
template <class Visit>
void for_each_element(const IntSet& set, const Visit& visit) {
  constexpr Wide most_elements = 1 << 22;
  Wide count = 0;
  for (const Range range : set) count += Wide{range.max} - range.min + 1;
  if (count > most_elements) throw TooLarge("a set here may range over at most ", most_elements, " elements");
  for (const Range range : set) {
    for (Value value = range.min; value <= range.max; ++value) visit(value);
  }
}

}  // namespace

Variables::Variables(const Model& model, Encoder& encoder) : model_(model), encoder_(encoder) {
  encoder.hold(model.variables.size() * (sizeof(Node) + sizeof(Layout::Source)));
  nodes_.reserve(model.variables.size());
  for (const model::Variable& variable : model.variables) {
    const IntSet& domain = model.sets[variable.domain];
    if (domain.empty() && variable.type != Type::set) encoder.clause({});
    nodes_.push_back({.parent = static_cast<int>(nodes_.size()),
                      .bounds = domain.empty() ? Range{0, 0} : Range{domain.front().min, domain.back().max}});
  }
}

// Afterwards the variable's parent is its root.
const Variables::Node& Variables::find(int variable) {
  chain_.clear();
  for (int node = variable; nodes_[node].parent != node; node = nodes_[node].parent) chain_.push_back(node);
  for (std::size_t i = chain_.size(); i-- > 1;) {
    Node& node = nodes_[chain_[i - 1]];
    const Node& parent = nodes_[chain_[i]];
    node.offset += node.sign * parent.offset;
    node.sign *= parent.sign;
    node.parent = parent.parent;
  }
  return nodes_[variable];
}

Variables::Image Variables::image_of(Atom atom) {
  const Node& node = find(atom.variable);
  if (atom.negated) return {node.parent, -node.sign, 1 - node.offset};
  return {node.parent, node.sign, node.offset};
}

bool Variables::unify(Atom a, int sign, Atom b, Value offset) {
  if (a.is_constant() || b.is_constant()) return false;
  const Image first = image_of(a);
  const Image second = image_of(b);
  if (first.root == second.root) return false;
  Node& child = nodes_[first.root];
  Node& root = nodes_[second.root];
  // child = new_sign * root + shift
  const int new_sign = first.sign * sign * second.sign;
  const Wide shift = first.sign * (sign * Wide{second.offset} + offset - first.offset);
  const Wide low = new_sign * ((new_sign > 0 ? child.bounds.min : child.bounds.max) - shift);
  const Wide high = new_sign * ((new_sign > 0 ? child.bounds.max : child.bounds.min) - shift);
  const Wide min = std::max<Wide>(low, root.bounds.min);
  const Wide max = std::min<Wide>(high, root.bounds.max);
  // Offsets are kept to small values on small domains, where they cannot overflow.
  constexpr Value small = Value{1} << 30;
  const bool is_small = magnitude(shift) < small && min > -small && max < small;
  if (min > max || (shift != 0 && !is_small)) return false;
  root.bounds = {static_cast<Value>(min), static_cast<Value>(max)};
  child.parent = second.root;
  child.sign = new_sign;
  child.offset = static_cast<Value>(shift);
  return true;
}

void Variables::define(Atom atom, Lit lit) {
  if (!atom.is_constant()) {
    const Image node = image_of(atom);
    Node& root = nodes_[node.root];
    if (!root.term && !root.raised && root.bounds.min < root.bounds.max) {
      root.raised = node.sign > 0 ? lit : ~lit;
      return;
    }
  }
  encoder_.equivalent(this->lit(atom), lit);
}

Term Variables::term(Atom atom) {
  if (atom.is_constant()) return constant(atom.value);
  const Image node = image_of(atom);
  Node& root = nodes_[node.root];
  if (!root.term && root.raised) {
    root.term = encoder_.as_int(*root.raised);
    root.term->offset += root.bounds.min;
  } else if (!root.term) {
    root.term = encoder_.new_int(root.bounds.min, root.bounds.max);
  }
  const Term signed_root = node.sign > 0 ? *root.term : -*root.term;
  return {signed_root.view, signed_root.offset + node.offset};
}

bool Variables::is_literal(Atom atom) {
  return !atom.is_constant() && nodes_[find(atom.variable).parent].raised;
}

Lit Variables::lit(Atom atom) {
  if (!is_literal(atom)) return at_least(term(atom), 1);
  const Image node = image_of(atom);
  const Lit raised = *nodes_[node.root].raised;
  return node.sign > 0 ? raised : ~raised;
}

std::vector<Term> Variables::terms(std::span<const Atom> atoms) {
  std::vector<Term> all(atoms.size());
  std::ranges::transform(atoms, all.begin(), [&](Atom atom) { return term(atom); });
  return all;
}

const Members& Variables::own_members(int variable) {
  int& set = nodes_[variable].set;
  if (set < 0) {
    Members members;
    for_each_element(model_.sets[model_.variables[variable].domain],
                     [&](Value element) { members.push_back({element, encoder_.new_bool()}); });
    set = static_cast<int>(sets_.size());
    sets_.push_back(std::move(members));
  }
  return sets_[set];
}

Members Variables::members(Atom atom) {
  if (!atom.is_constant()) return own_members(atom.variable);
  Members members;
  for_each_element(model_.sets[atom.value], [&](Value element) { members.push_back({element, always}); });
  return members;
}

Lit Variables::has(Atom set, Value element) {
  const Members& members = own_members(set.variable);
  const auto found = std::ranges::lower_bound(members, element, {}, &ValueLiteral::value);
  return found != members.end() && found->value == element ? found->lit : never;
}

Layout Variables::finish() {
  Layout layout;
  layout.sources.reserve(nodes_.size());
  for (int variable = 0; variable < static_cast<int>(nodes_.size()); ++variable) {
    const Atom atom{0, variable};
    if (model_.variables[variable].type == Type::set) {
      own_members(variable);
      layout.sources.push_back({.term = {}, .set = nodes_[variable].set});
    } else if (is_literal(atom)) {
      const Node& node = nodes_[variable];
      const Node& root = nodes_[node.parent];
      layout.sources.push_back(
          {constant(node.sign * root.bounds.min + node.offset), *root.raised, node.sign});
    } else {
      layout.sources.push_back({term(atom)});
    }
  }
  layout.sets = std::move(sets_);
  return layout;
}

}  // namespace brood::cp

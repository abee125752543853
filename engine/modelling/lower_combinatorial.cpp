// All-different, tables, automata, inverses and circuits. One that may be off is posted on stand-ins, whose
// domains are wide enough for it to have a solution.
#include <algorithm>
#include <map>
#include <utility>

#include "engine/modelling/lowering.hpp"

namespace brood::modelling {
namespace {

// Numbers the values that it is made from, in ascending order from 0.
class Numbering {
 public:
  explicit Numbering(std::vector<Value> values) : values_(std::move(values)) {
    std::ranges::sort(values_);
    values_.erase(std::ranges::unique(values_).begin(), values_.end());
  }

  Value size() const { return std::ssize(values_); }
  Value value(Value number) const { return values_[number]; }
  Value number(Value value) const { return std::ranges::lower_bound(values_, value) - values_.begin(); }

 private:
  std::vector<Value> values_;
};

Atoms constants_of(std::span<const Value> values) {
  Atoms atoms(values.size());
  std::ranges::transform(values, atoms.begin(), [](Value value) { return Atom{value}; });
  return atoms;
}

}  // namespace

void Lowering::lower_all_different(const Statement& statement, Atom condition) {
  Atoms atoms = atoms_of(statement.expressions);
  if (atoms.size() < 2) return;
  for (Atom& atom : atoms) {
    const Range range = bounds(atom);
    atom = stand_in(atom, {{range.min, std::max(range.max, range.min + std::ssize(atoms) - 1)}}, condition);
  }
  post(Kind::all_different, {atoms});
}

void Lowering::lower_table(const Statement& statement, Atom condition) {
  Atoms atoms = atoms_of(statement.expressions);
  const std::vector<Value>& cells = statement.numbers;
  const std::size_t width = atoms.size();
  if (statement.form == Form::forbidden) {
    std::vector<std::map<Value, Atom>> literals(width);
    for (std::size_t row = 0; row < cells.size(); row += width) {
      Atoms clause{~condition};
      for (std::size_t column = 0; column < width; ++column) {
        const auto [place, is_new] = literals[column].try_emplace(cells[row + column]);
        if (is_new) place->second = equals(atoms[column], place->first);
        clause.push_back(~place->second);
      }
      post_clause(clause);
    }
    return;
  }
  if (cells.empty()) return post_clause({~condition});
  for (std::size_t column = 0; column < width && !is_true(condition); ++column) {
    std::vector<Value> values;
    for (std::size_t cell = column; cell < cells.size(); cell += width) values.push_back(cells[cell]);
    atoms[column] = stand_in(atoms[column], model::to_ranges(std::move(values)), condition);
  }
  post(Kind::table, {atoms, constants_of(cells)});
}

// The solver's automata number their states and symbols from 1, and state 0 rejects.
void Lowering::lower_automaton(const Statement& statement) {
  const std::span<const Value> numbers = statement.numbers;
  const std::span<const Value> accepting = numbers.subspan(2, numbers[1]);
  const std::span<const Value> triples = numbers.subspan(2 + numbers[1]);
  if (triples.empty() || statement.expressions.empty()) {
    if (!statement.expressions.empty() || std::ranges::count(accepting, numbers[0]) == 0) post_clause({});
    return;
  }
  std::vector<Value> seen_states(accepting.begin(), accepting.end()), seen_labels;
  seen_states.push_back(numbers[0]);
  for (std::size_t i = 0; i < triples.size(); i += 3) {
    seen_states.insert(seen_states.end(), {triples[i], triples[i + 2]});
    seen_labels.push_back(checked(triples[i + 1]));
  }
  const Numbering states(std::move(seen_states)), labels(std::move(seen_labels));

  Atoms next(states.size() * labels.size());
  for (std::size_t i = 0; i < triples.size(); i += 3) {
    Value& to = next[states.number(triples[i]) * labels.size() + labels.number(triples[i + 1])].value;
    const Value earlier = std::exchange(to, states.number(triples[i + 2]) + 1);
    if (earlier != 0 && earlier != to)
      throw model::Error(line_, "state ", triples[i], " has two transitions with the label ", triples[i + 1]);
  }

  Atoms word = atoms_of(statement.expressions), pairs;
  for (Value symbol = 0; symbol < labels.size(); ++symbol)
    pairs.insert(pairs.end(), {Atom{labels.value(symbol)}, Atom{symbol + 1}});
  const bool is_range = labels.value(labels.size() - 1) == labels.value(0) + labels.size() - 1;
  for (Atom& letter : word) {
    const Atom symbol = is_range ? shifted(letter, 1 - labels.value(0)) : new_integer(1, labels.size());
    if (!is_range) post(Kind::table, {Atoms{letter, symbol}, pairs});
    letter = symbol;
  }
  std::vector<Value> finals;
  for (const Value state : accepting) finals.push_back(states.number(state) + 1);
  post(Kind::regular,
       {word, one({states.size()}), one({labels.size()}), next, one({states.number(numbers[0]) + 1}),
        one({builder_.add_set(model::to_ranges(std::move(finals))), -1, model::Type::set})});
}

void Lowering::lower_inverse(const Statement& statement, Atom condition) {
  Atoms atoms = atoms_of(statement.expressions);
  const Value size = std::ssize(atoms) / 2;
  if (size == 0) return;
  for (Atom& atom : atoms) atom = stand_in(atom, {{0, size - 1}}, condition);
  post(Kind::inverse, {std::span(atoms).first(size), one({0}), std::span(atoms).last(size), one({0})});
}

void Lowering::lower_circuit(const Statement& statement) {
  const Numbering nodes(statement.numbers);
  const bool has_depot = statement.form == Form::multiple_circuit;
  std::vector<std::map<Value, Atoms>> arcs(nodes.size());  // By tail and head. Some may be parallel.
  std::vector<Atoms> leaving(nodes.size()), entering(nodes.size());
  bool has_loops = false;
  for (std::size_t arc = 0; arc < statement.literals.size(); ++arc) {
    const Value tail = nodes.number(statement.numbers[2 * arc]);
    const Value head = nodes.number(statement.numbers[2 * arc + 1]);
    const Atom used = literal(statement.literals[arc]);
    arcs[tail][head].push_back(used);
    leaving[tail].push_back(used);
    entering[head].push_back(used);
    has_loops = has_loops || tail == head;
  }
  if (has_depot && (nodes.value(0) != 0 || arcs[0].contains(0)))
    throw model::Error(line_, "the lowest node must be the depot, 0, which may have no arc to itself");
  for (Value node = has_depot ? 1 : 0; node < nodes.size(); ++node) {
    post(count_of(leaving[node]), Relation::equal, 1);
    post(count_of(entering[node]), Relation::equal, 1);
    if (leaving[node].empty()) return;
  }

  if (has_depot) {
    // Ranks rise along every arc that avoids the depot, so no cycle can (Miller, Tucker and Zemlin, 1960).
    Atoms ranks(nodes.size());
    for (Value node = 1; node < nodes.size(); ++node) ranks[node] = new_integer(1, nodes.size());
    for (Value tail = 1; tail < nodes.size(); ++tail) {
      for (const auto& [head, parallel] : arcs[tail]) {
        if (head == 0 || head == tail) continue;
        for (const Atom used : parallel)
          post({{{1, ranks[tail]}, {-1, ranks[head]}}}, Relation::at_most, -1, used);
      }
    }
    return;
  }

  Atoms successors;
  for (const std::map<Value, Atoms>& out : arcs) {
    std::vector<Value> heads;
    heads.reserve(out.size());
    for (const auto& [head, parallel] : out) heads.push_back(head);
    successors.push_back(new_integer(model::to_ranges(std::move(heads))));
    for (const auto& [head, parallel] : out) {
      const bool alone = parallel.size() == 1;
      for (const Atom used : parallel) {
        post(Kind::equal, {one(successors.back()), one({head})});
        builder_.enforce(static_cast<int>(model_.constraints.size()) - 1, used,
                         alone ? model::Reification::full : model::Reification::half);
      }
    }
  }
  post(Kind::circuit, {successors, one({0}), one(Atom::truth(has_loops))});
}

}  // namespace brood::modelling

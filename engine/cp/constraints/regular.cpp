// A word that an automaton accepts. The automaton is unrolled into a layered graph (Pesant, 2004) of the
// states that lie on some accepted word, and the graph becomes clauses (Quimper and Walsh, 2007): a state in
// use has an arc in and an arc out, an arc has both its states and one of its symbols, and a symbol an arc.
#include <algorithm>
#include <map>
#include <utility>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

struct Arc {
  int from;
  int to;
  std::vector<int> symbols;
};
using Layer = std::vector<Arc>;  // By `from`.

// Leaves out arcs from which no word is accepted, and merges the states that accept the same rest of a word.
std::vector<Layer> unroll(Encoder& encoder, Terms word, const Automaton& automaton) {
  const auto next = [&](int state, int symbol) {
    return automaton.next[(state - 1) * automaton.symbols + symbol - 1];
  };
  std::vector<std::vector<int>> symbols(word.size());
  std::vector<std::vector<int>> reached{{automaton.start}};
  for (std::size_t position = 0; position < word.size(); ++position) {
    for (const ValueLiteral& choice : encoder.value_literals(word[position]))
      symbols[position].push_back(static_cast<int>(choice.value));
    std::vector<int> states;
    for (const int state : reached.back()) {
      encoder.tick();
      for (const int symbol : symbols[position]) {
        if (next(state, symbol) != 0) states.push_back(next(state, symbol));
      }
    }
    std::ranges::sort(states);
    reached.emplace_back(states.begin(), std::unique(states.begin(), states.end()));
  }

  // A state's node in the layer after the current one; -1 for a dead end.
  std::vector<int> later(automaton.accepts.size(), -1);
  for (const int state : reached.back()) later[state] = automaton.accepts[state] ? 0 : -1;
  std::vector<Layer> layers(word.size());
  for (std::size_t position = word.size(); position-- > 0;) {
    std::vector<int> nodes(later.size(), -1);
    std::map<std::vector<std::pair<int, int>>, int> node_of_moves;
    for (const int state : reached[position]) {
      encoder.tick();
      std::vector<std::pair<int, int>> moves;
      for (const int symbol : symbols[position]) {
        if (const int to = later[next(state, symbol)]; to >= 0) moves.emplace_back(to, symbol);
      }
      if (moves.empty()) continue;
      std::ranges::sort(moves);
      const auto [entry, is_new] = node_of_moves.try_emplace(moves, node_of_moves.size());
      nodes[state] = entry->second;
      for (std::size_t i = 0; is_new && i < moves.size(); ++i) {
        if (i == 0 || moves[i].first != moves[i - 1].first)
          layers[position].push_back({entry->second, moves[i].first, {}});
        layers[position].back().symbols.push_back(moves[i].second);
      }
    }
    later = std::move(nodes);
  }
  return layers;
}

// Posts one layer, whose nodes have the literals `sources`. Returns those of the next layer's nodes.
std::vector<Lit> post_layer(Encoder& encoder, Term letter, const Layer& layer,
                            const std::vector<Lit>& sources) {
  std::vector<std::vector<Lit>> leaving(sources.size());
  std::vector<std::vector<Lit>> entering(std::ranges::max(layer, {}, &Arc::to).to + 1);
  std::map<Value, std::vector<Lit>> reading;
  for (std::size_t i = 0; i < layer.size(); ++i) {
    const Arc& arc = layer[i];
    const bool only =
        (i == 0 || layer[i - 1].from != arc.from) && (i + 1 == layer.size() || layer[i + 1].from != arc.from);
    const Lit used = only ? sources[arc.from] : encoder.new_bool();
    encoder.clause({~used, sources[arc.from]});
    leaving[arc.from].push_back(used);
    entering[arc.to].push_back(used);
    std::vector<Lit> reads{~used};
    for (const int symbol : arc.symbols) {
      reads.push_back(encoder.equals(letter, symbol));
      reading[symbol].push_back(used);
    }
    encoder.clause(reads);
  }
  for (std::size_t node = 0; node < sources.size(); ++node) {
    leaving[node].push_back(~sources[node]);
    encoder.clause(leaving[node]);
  }
  for (const ValueLiteral& choice : encoder.value_literals(letter)) {
    reading[choice.value].push_back(~choice.lit);
    encoder.clause(reading[choice.value]);
  }
  if (entering.size() == 1) return {always};
  std::vector<Lit> targets;
  targets.reserve(entering.size());
  for (std::vector<Lit>& arcs : entering) targets.push_back(any_of(encoder, std::move(arcs)));
  return targets;
}

}  // namespace

void post_regular(Encoder& encoder, Terms word, const Automaton& automaton) {
  if (word.empty() && !automaton.accepts[automaton.start]) return encoder.clause({});
  for (const Term letter : word) encoder.restrict(letter, 1, automaton.symbols);
  if (encoder.solver().refuted()) return;
  const std::vector<Layer> layers = unroll(encoder, word, automaton);
  std::vector<Lit> nodes{always};
  for (std::size_t position = 0; position < word.size(); ++position) {
    if (layers[position].empty()) return encoder.clause({});
    nodes = post_layer(encoder, word[position], layers[position], nodes);
  }
}

}  // namespace brood::cp

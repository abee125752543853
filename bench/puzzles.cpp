// Generated puzzles, read and tested for uniqueness on one thread. Items are puzzles.
#include <algorithm>
#include <vector>

#include "bench/support.hpp"
#include "engine/families/alphametic/family.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/sudoku/family.hpp"
#include "engine/search/arena.hpp"

namespace brood::bench {
namespace {

template <class F>
void test_uniqueness(benchmark::State& state, const typename F::Generator& generator, std::size_t records) {
  std::vector<Padded> texts;
  Random random(1);
  while (texts.size() < records) {
    Text text;
    generator.write(random, texts.size(), text);
    texts.emplace_back(text.view());
  }
  F family;
  Call call;
  call.count_limit = 2;
  family.prepare(call);
  std::vector<typename F::Instance> instances(records);
  std::vector<typename F::Result> results(records);
  typename F::Workspace workspace;
  const Context context;
  const search::OwnArena arena(1);
  for ([[maybe_unused]] auto round : state) {
    for (std::size_t index = 0; index < records; ++index)
      family.parse({texts[index].text(), {}, "-"}, instances[index], context);
    for (std::size_t first = 0; first < records; first += F::batch_size) {
      const std::size_t count = std::min(F::batch_size, records - first);
      family.solve({&instances[first], count}, {&results[first], count}, workspace, context);
    }
  }
  if (std::ranges::any_of(results, [](const auto& result) { return result.count != 1; })) {
    state.SkipWithError("a generated puzzle was not found unique");
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(records));
}

int argument(const benchmark::State& state, int index) { return static_cast<int>(state.range(index)); }

void flow_boards(benchmark::State& state) {
  test_uniqueness<flow::Family>(state, {argument(state, 0), argument(state, 1)}, 64);
}
BENCHMARK(flow_boards)->ArgNames({"width", "height"})->Args({9, 9})->Args({15, 15})->Args({40, 20});

void sudoku_grids(benchmark::State& state) {
  test_uniqueness<sudoku::Family>(state, {argument(state, 0) - 2, argument(state, 1)},
                                  state.range(0) == 3 ? 1024 : 8);
}
BENCHMARK(sudoku_grids)->ArgNames({"box", "givens"})->Args({3, 36})->Args({3, 0})->Args({4, 0});

void alphametic_sums(benchmark::State& state) {
  test_uniqueness<alphametic::Family>(state, {argument(state, 0), argument(state, 1)}, 256);
}
BENCHMARK(alphametic_sums)->ArgNames({"addends", "length"})->Args({2, 5})->Args({16, 6})->Args({3, 40});

}  // namespace
}  // namespace brood::bench

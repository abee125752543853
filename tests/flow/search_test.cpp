// The searches against laying every possible route, on random boards.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "engine/core/random.hpp"
#include "engine/families/flow/edge_walk.hpp"
#include "engine/families/flow/encoding.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/flow/read.hpp"
#include "engine/families/flow/router.hpp"
#include "engine/families/flow/routes.hpp"
#include "engine/families/flow/solve.hpp"
#include "engine/families/flow/sweep.hpp"
#include "tests/support/clock.hpp"
#include "tests/support/threads.hpp"
#include "tests/support/walks.hpp"

namespace brood::flow {
namespace {

using Layout = std::vector<std::vector<int>>;  // A route for each pipe.

// Lays the pipes one after another, cell by cell, and judges only whole layouts.
class Naive {
 public:
  explicit Naive(const Board& board) : board_(board), next_to_(board.size()), taken_(2 * board.size()) {
    for (int a = 0; a < board.size(); ++a) {
      for (int b = 0; b < board.size(); ++b) {
        const CellPair pair = std::minmax(a, b);
        const bool beside =
            std::abs(a / board.width - b / board.width) + std::abs(a % board.width - b % board.width) == 1;
        const bool joined = std::ranges::count(board.warps, pair) != 0 ||
                            (beside && std::ranges::count(board.walls, pair) == 0);
        if (joined && board.cells[b] != Board::hole) next_to_[a].push_back(b);
      }
    }
    start_pipe();
    for (auto& layouts : layouts_) std::ranges::sort(layouts);
  }

  const std::vector<Layout>& under(Rule rule) const { return layouts_[static_cast<int>(rule)]; }

 private:
  void start_pipe() {
    if (layout_.size() == board_.pipes.size()) return judge();
    layout_.push_back({board_.pipes[layout_.size()].ends[0]});
    extend();
    layout_.pop_back();
  }

  void extend() {
    const std::size_t pipe = layout_.size() - 1;
    const int cell = layout_[pipe].back();
    if (cell == board_.pipes[pipe].ends[1]) return start_pipe();
    for (const int next : next_to_[cell]) {
      const bool across = board_.in_one_row(cell, next);
      if (board_.cells[cell] == Board::bridge) {
        const int before = layout_[pipe][layout_[pipe].size() - 2];
        if (next == before || across != board_.in_one_row(before, cell)) continue;
      }
      const int lane = 2 * next + (board_.cells[next] == Board::bridge && across ? 1 : 0);
      if (taken_[lane] || (board_.cells[next] >= 0 && next != board_.pipes[pipe].ends[1])) continue;
      taken_[lane] = true;
      layout_[pipe].push_back(next);
      extend();
      layout_[pipe].pop_back();
      taken_[lane] = false;
    }
  }

  void judge() {
    layouts_[static_cast<int>(Rule::sparse)].push_back(layout_);
    if (std::ranges::count(taken_, true) + std::ssize(layout_) !=
        board_.size() + std::ranges::count(board_.cells, Board::bridge) -
            std::ranges::count(board_.cells, Board::hole)) {
      return;
    }
    layouts_[static_cast<int>(Rule::touch)].push_back(layout_);
    for (const std::vector<int>& route : layout_) {
      for (std::size_t early = 0; early < route.size(); ++early) {
        for (std::size_t late = early + 2; late < route.size(); ++late) {
          if (board_.cells[route[early]] != Board::bridge && board_.cells[route[late]] != Board::bridge &&
              std::ranges::count(next_to_[route[early]], route[late]) != 0) {
            return;
          }
        }
      }
    }
    layouts_[static_cast<int>(Rule::strict)].push_back(layout_);
  }

  const Board& board_;
  std::vector<std::vector<int>> next_to_;
  std::vector<bool> taken_;
  Layout layout_;
  std::array<std::vector<Layout>, 3> layouts_;
};

std::string draw_board(Random& random, bool plain) {
  const int width = random.between(2, 5);
  const int height = random.between(2, width == 5 ? 3 : 4);
  std::string cells =
      std::string("AABBCCDD").substr(0, 2 * random.between(1, std::min(4, width * height / 3)));
  for (int extra = 0; !plain && extra < 2; ++extra) cells += random.pick(std::string_view("#+..."));
  cells.resize(width * height, '.');
  random.shuffle(cells);
  Text text;
  for (int row = 0; row < height; ++row) text << cells.substr(row * width, width) << '\n';
  for (int extra = 0; !plain && extra < 3; ++extra) {
    const int a = random.between(0, width * height - 1);
    const bool wall = random.below(2) == 0;
    const int b = wall ? a + random.pick(std::array{1, width}) : random.between(0, width * height - 1);
    if (b >= width * height || a == b || cells[a] == '#' || cells[b] == '#') continue;
    if ((wall || cells[a] == '+' || cells[b] == '+') && a / width != b / width && a % width != b % width)
      continue;
    text << (wall ? "wall " : "warp ") << a / width << ',' << a % width << ' ' << b / width << ','
         << b % width << '\n';
  }
  return std::string(text.view());
}

Layout layout_of(const Board& board, const search::Solution& solution) {
  const Routes routes(board, solution);
  Layout layout;
  for (int pipe = 0; pipe < std::ssize(board.pipes); ++pipe)
    layout.emplace_back(routes.of(pipe).begin(), routes.of(pipe).end());
  return layout;
}

template <class MakeWalk>
void expect_walk(const Board& board, const std::vector<Layout>& right, const MakeWalk& make) {
  const auto solutions = testing::solutions_of(make());
  EXPECT_EQ(testing::solutions_of(make(), true), solutions);
  std::vector<Layout> layouts;
  layouts.reserve(solutions.size());
  for (const search::Solution& solution : solutions) layouts.push_back(layout_of(board, solution));
  std::ranges::sort(layouts);
  EXPECT_EQ(layouts, right);
}

void expect_tally(const Board& board, const std::vector<Layout>& right, std::size_t limit,
                  const search::Tally& tally) {
  EXPECT_EQ(tally.status, right.empty() ? Status::infeasible : Status::solved);
  EXPECT_EQ(tally.count, std::min(right.size(), limit));
  EXPECT_TRUE(right.empty() || std::ranges::binary_search(right, layout_of(board, tally.solution)));
}

TEST(FlowSearch, EveryMethodAgreesWithLayingEveryRoute) {
  Random random(1);
  std::array<int, 3> solvable{};
  for (int round = 0; round < 8000 && !HasFailure(); ++round) {
    const std::string text = draw_board(random, round % 3 == 0);
    Board board;
    read_board(text, nullptr, board);
    const Naive naive(board);
    const int corner = round % 4;
    const auto graph = Graph::build(board, corner, {});
    for (const Rule rule : {Rule::strict, Rule::touch, Rule::sparse}) {
      SCOPED_TRACE(concat(text, "rule ", static_cast<int>(rule)));
      const std::vector<Layout>& right = naive.under(rule);
      solvable[static_cast<int>(rule)] += right.empty() ? 0 : 1;
      expect_walk(board, right, [&] { return make_edge_walk(graph, Demands::of(rule), nullptr); });
      if (rule == Rule::strict && can_sweep(board))
        expect_walk(board, right, [&] { return make_sweep(board, corner, nullptr); });
      expect_tally(
          board, right, 5,
          count_by_learning(GraphEncoding(*graph, Demands::of(rule)), 5, 1 << 30, {}, testing::hurried)
              .tally);
      if (rule == Rule::sparse) {
        expect_tally(board, right, 1,
                     count_by_learning(GraphEncoding(*graph, {false, true}), 1, 1 << 30, {}).tally);
      }
      for (const std::size_t limit : {1, 3}) {
        search::Tally tally;
        count(board, rule, limit, {}, tally);
        expect_tally(board, right, limit, tally);
      }
    }
  }
  EXPECT_GT(std::ranges::min(solvable), 100);
}

// Random ends seldom admit a strict solution, so these boards are painted in pipes first.
std::string paint_board(Random& random, int width, int height) {
  std::vector<int> owners(width * height, -1);
  std::vector<int> starts(owners.size());
  std::iota(starts.begin(), starts.end(), 0);
  std::vector<int> marks(owners.size());
  const auto around = [&](int cell) {
    std::vector<int> cells;
    if (cell % width > 0) cells.push_back(cell - 1);
    if (cell % width < width - 1) cells.push_back(cell + 1);
    if (cell >= width) cells.push_back(cell - width);
    if (cell + width < width * height) cells.push_back(cell + width);
    return cells;
  };
  for (const int start : starts) {
    if (owners[start] >= 0) continue;
    int tip = start;
    for (int next = start; next >= 0;) {
      owners[tip = next] = start;
      std::vector<int> onward = around(tip);
      std::erase_if(onward, [&](int cell) {
        return owners[cell] >= 0 ||
               std::ranges::count_if(around(cell), [&](int other) { return owners[other] == start; }) > 1;
      });
      next = onward.empty() ? -1 : onward[random.below(3) == 0 ? random.below(onward.size()) : 0];
    }
    if (tip != start) marks[start] = marks[tip] = start + 1;
  }
  Text text;
  text << width << ' ' << height << '\n';
  for (int cell = 0; cell < width * height; ++cell)
    text << marks[cell] << (cell % width == width - 1 ? '\n' : ' ');
  return std::string(text.view());
}

TEST(FlowSearch, TheSweepAgreesWithTheGeneralSearchOnLargerBoards) {
  Random random(2);
  int solvable = 0;
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    const std::string text = paint_board(random, random.between(3, 11), random.between(3, 11));
    SCOPED_TRACE(text);
    Board board;
    read_board(text, nullptr, board);
    std::vector<Layout> right;
    const auto graph = Graph::build(board, 0, {});
    for (const auto& solution :
         testing::solutions_of(make_edge_walk(graph, Demands::of(Rule::strict), nullptr))) {
      right.push_back(layout_of(board, solution));
    }
    std::ranges::sort(right);
    solvable += right.empty() ? 0 : 1;
    expect_walk(board, right, [&] { return make_sweep(board, round % 4, nullptr); });
    expect_walk(board, right, [&] { return make_sweep(board, round % 4, nullptr, {0, 0}); });
  }
  EXPECT_GT(solvable, 200);
}

TEST(FlowSearch, RememberingDeadEndsSavesWorkAndLosesNoSolution) {
  Random random(3);
  std::array<std::uint64_t, 2> work{};
  std::uint64_t solutions = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    Text generated;
    Family::Generator{static_cast<int>(random.between(9, 24)), 14}.write(random, 0, generated);
    const std::string_view text = generated.view();
    Board board;
    read_board(text, nullptr, board);
    std::array<search::Tally, 2> tallies;
    for (const int forgets : {0, 1}) {
      const auto walk = make_sweep(board, round % 4, nullptr, {forgets == 1 ? UINT64_MAX : 0, 0});
      work[forgets] += search::count_within(*walk, 200, UINT64_MAX, {}, tallies[forgets]);
    }
    EXPECT_EQ(tallies[0].count, tallies[1].count) << text;
    EXPECT_EQ(tallies[0].solution, tallies[1].solution) << text;
    solutions += tallies[0].count;
  }
  EXPECT_EQ(solutions, 150);
  EXPECT_LT(work[0], work[1]);
}

// Ends surround the small board, and the rest of the large one is straight pipes with no room to turn. So
// both have as many solutions.
TEST(FlowSearch, ALargeBoardIsSweptAsTheSmallOneInIt) {
  Random random(4);
  std::uint64_t solutions = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const std::string text = paint_board(random, 2 * random.between(2, 5), random.between(4, 10));
    Board small;
    read_board(text, nullptr, small);
    const int side = round % 50 == 0 ? 266 : 74;
    const int top = side - 11 - random.between(0, 8);  // It lies across two words of a set of rows.
    const int left = 2 * random.between(1, 30);
    Text rows;
    rows << side << ' ' << side << '\n';
    for (int row = -top; row < side - top; ++row) {
      for (int column = -left; column < side - left; ++column) {
        const bool near = row >= -1 && row <= small.height;
        const int line = 1000 + 20 * (row + top);
        int number = 0;
        if (near && column >= 0 && column < small.width) {
          number = row < 0 || row == small.height ? line + 2 + column / 2
                                                  : small.cells[row * small.width + column] + 1;
        } else if (column == -left || column == side - left - 1 ||
                   (near && (column == -1 || column == small.width))) {
          number = line + (near && column > 0 ? 1 : 0);
        }
        rows << number << ' ';
      }
      rows << '\n';
    }
    Board large;
    read_board(rows.view(), nullptr, large);
    search::Tally right, found;
    search::count_within(*make_sweep(small, 0, nullptr), 5, UINT64_MAX, {}, right);
    search::count_within(*make_sweep(large, round % 4, nullptr, {0, 0}), 5, 1 << 22, {}, found);
    EXPECT_EQ(found.status, right.status) << text;
    EXPECT_EQ(found.count, right.count) << text;
    solutions += right.count;
  }
  EXPECT_GT(solutions, 20);
}

TEST(FlowSearch, CountsTheWaysAcrossASquareOnAnyThreads) {
  Board board;
  read_board("A....\n.....\n.....\n.....\n....A\n", nullptr, board);
  std::array<search::Tally, 2> tallies;
  for (const int index : {0, 1}) {
    testing::on_threads(1 + 2 * index, [&] { count(board, Rule::sparse, 1'000'000, {}, tallies[index]); });
    EXPECT_EQ(tallies[index].count, 8512);  // OEIS A007764.
  }
  EXPECT_EQ(tallies[0].solution, tallies[1].solution);
}

TEST(FlowSearch, CornersThatRunSideBySideChangeNothing) {
  Random random(11);
  std::uint64_t most_work = 0;
  for (int round = 0; round < 6; ++round) {
    Text text;
    Family::Generator{36, 36}.write(random, 0, text);
    Board board;
    read_board(text.view(), nullptr, board);
    search::Tally one, many;
    std::uint64_t work = 0;
    testing::on_threads(1, [&] { work = count(board, Rule::strict, 2, {}, one); });
    testing::on_threads(3, [&] { EXPECT_EQ(count(board, Rule::strict, 2, {}, many), work); });
    EXPECT_EQ(one.count, many.count);
    EXPECT_EQ(one.solution, many.solution);
    most_work = std::max(most_work, work);
  }
  EXPECT_GT(most_work, 200'000);
}

TEST(FlowSearch, RoutesAroundEachOtherOnARoomyBoard) {
  std::string text;
  for (int row = 0; row < 80; ++row) text += std::string(80, '.') + '\n';
  for (const auto& [name, row, column] :
       {std::array<int, 3>{'A', 40, 10}, {'A', 40, 70}, {'B', 10, 40}, {'B', 70, 40}}) {
    text[81 * row + column] = static_cast<char>(name);
  }
  Board board;
  read_board(text, nullptr, board);
  search::Tally tally;
  negotiate_routes(*Graph::build(board, 0, {}), 1 << 22, {}, tally);
  ASSERT_EQ(tally.status, Status::solved);
  const Layout layout = layout_of(board, tally.solution);
  EXPECT_EQ(std::ranges::find_first_of(layout[0], layout[1]), layout[0].end());
}

// Its graph and network are made, and its decisions undone, in several steps.
TEST(FlowSearch, ALargeBoardMayBeStoppedAtAnyLook) {
  constexpr int width = 400;
  std::string text;  // One pipe winds between rows of holes.
  for (int row = 0; row < width; ++row) {
    std::string line(width, row % 2 == 0 ? '.' : '#');
    if (row % 2 == 1) line[row % 4 == 1 ? width - 1 : 0] = '.';
    if (row == 0 || row == width - 1) line[0] = 'A';
    text += line + '\n';
  }
  Board board;
  read_board(text, nullptr, board);
  for (const Rule rule : {Rule::strict, Rule::sparse}) {
    search::Tally whole, tally;
    count(board, rule, 2, {}, whole);
    ASSERT_EQ(whole.count, 1);
    for (int looks = 1; tally.status == Status::limit; looks += 1 + looks / 4) {
      count(board, rule, 2, testing::stopping_after(looks), tally);
      ASSERT_TRUE(tally.count == 0 || tally.solution == whole.solution) << looks;
    }
    EXPECT_EQ(tally.status, Status::solved);
    EXPECT_EQ(tally.count, 1);
  }
}

TEST(FlowSearch, ShortOfMemoryItProvesNothing) {
  Board board;
  read_board("R.#\nR..\n", nullptr, board);
  MemoryBudget little(64);
  Context context;
  context.memory = &little;
  search::Tally tally;
  count(board, Rule::touch, 1, context, tally);
  EXPECT_EQ(tally.status, Status::limit);
  EXPECT_EQ(little.left(), 64);
}

}  // namespace
}  // namespace brood::flow

// A shard's strips hold the same records as the input does there, whatever stands around the cuts.
#include <gtest/gtest.h>

#include <map>

#include "batch/input/framer.hpp"
#include "batch/input/source.hpp"
#include "batch/input/strip_table.hpp"
#include "batch/input/strips.hpp"
#include "cli/registry.hpp"
#include "kernels/text/newlines.hpp"
#include "tests/support/program.hpp"

namespace brood::batch {
namespace {

// The text and the state of each record, by its line.
using FramedRecords = std::multimap<std::uint64_t, std::string>;

// Returns the number of strips.
std::size_t frame_into(FramedRecords& records, const AnyFamily& family, const std::string& path,
                       std::optional<Shard> shard, std::uint64_t range_size, std::size_t block_size) {
  const std::atomic<bool> never = false;
  Source source({path}, block_size, 1 << 20, never);
  Strips strips(family, source.names(), shard.value_or(Shard()), range_size);
  StripTable table(source.names());
  if (shard) source.read_for_shard(&strips);
  Framer framer(family, source.names(), best_kernel(), 1 << 20, shard ? &table : nullptr);
  std::vector<Chunk> chunks;
  for (std::optional<Range> rest; rest || !source.exhausted();) {
    const auto block = std::make_shared<Block>();
    source.fill(rest ? *rest : source.claim(*block), *block);
    if (block->failure) std::rethrow_exception(block->failure);
    Text notes;
    framer.survey(*block);
    framer.join(block, chunks, notes);
    rest = block->rest;
  }
  for (Chunk& chunk : chunks) {
    chunk.join_fragments();
    for (std::uint64_t index = chunk.begin(); index < chunk.end(); ++index) {
      const auto [text, state, file] = chunk.record(index);
      records.emplace(shard ? table.line_in_input(index, chunk.line_of(index)) : chunk.line_of(index),
                      concat(text, chunk.problem(), state.count, ' ', state.phase, ' ', state.extra));
    }
  }
  return table.strips().size();
}

// Files hold runs of the `plain` records, with `odd` text between them.
void expect_cuts_hold(std::string_view name, const std::vector<std::string>& plain,
                      const std::vector<std::string>& odd, int longest_run = 4) {
  const auto family = cli::find_family(name)->make();
  Settings settings;
  family->prepare(settings);
  const testing::Folder folder;
  Random random(1);
  std::size_t strips = 0;
  constexpr int rounds = 20;
  for (int round = 0; round < rounds; ++round) {
    std::string text = round % 2 == 0 ? "" : "\xef\xbb\xbf# A comment\n";
    text += plain[round % plain.size()] + plain[round % plain.size()];
    while (text.size() < 60'000) {
      const std::string& record = random.pick(plain);
      for (int copies = random.between(0, longest_run); copies > 0; --copies) text += record;
      for (int pieces = random.between(0, 3); pieces > 0; --pieces) text += random.pick(odd);
      // A strip may be too long for a block, and a line too long to be evidence.
      if (round < 2 && text.size() > 30'000 && text.size() < 32'000)
        text += concat("# ", std::string(300'000, 'x'), '\n', record, record, record);
    }
    const std::string path = folder.write("input", text);
    const std::uint64_t count = random.between(2, 5), range_size = random.between(40, 900);
    const std::size_t block_size = random.pick(std::array{500, 9000, 1 << 18});
    FramedRecords whole, parts;
    frame_into(whole, *family, path, std::nullopt, 1, block_size);
    for (std::uint64_t index = 0; index < count; ++index)
      strips += frame_into(parts, *family, path, Shard{index, count}, range_size, block_size);
    const auto [own, other] = std::ranges::mismatch(whole, parts);
    ASSERT_EQ(own == whole.end(), other == parts.end()) << round;
    if (own != whole.end()) {
      ASSERT_EQ(*own, *other) << round;
    }
  }
  EXPECT_GT(strips, 5U * rounds);
}

TEST(Cuts, OfBlueprints) {
  const std::string start = "Blueprint 7: Each ore robot costs 4 ore.", end = " and 3 obsidian.\n";
  expect_cuts_hold("robots", {start + end, start + '\n' + end + '\n'},
                   {start + '\n', end, "BLUEPRINT\r\n", "\n", "junk\n", "# blueprint\n", "a blueprint\n"});
}

TEST(Cuts, OfSudoku) {
  const std::string grid =
      ".38146527547823169612957384165294738794638215283571496379482651821765943456319872";
  std::string rows, ruled, banded, dashed, wide;
  for (int row = 0; row < 9; ++row) {
    const std::string line = grid.substr(9 * row, 9) + '\n';
    rows += line;
    ruled += (row % 3 == 0 ? "+---+---+---+\n" : "") + line;
    banded += line + (row % 3 == 2 ? "\n" : "");
    dashed += row == 4 ? "---------\n" : "53--7----\n";
  }
  for (int row = 0; row < 16; ++row) wide += "123456789ABCDEFG\n";
  const std::vector<std::string> odd = {rows,
                                        rows.substr(10),
                                        rows.substr(60),
                                        banded,
                                        dashed,
                                        wide,
                                        wide.substr(17),
                                        "---------\n",
                                        "\n",
                                        "# c\n",
                                        "Grid 1\n",
                                        "1234341221434321\n",
                                        "Difficulty: Easy\n",
                                        "Number of Givens: 27\n",
                                        grid.substr(1) + '\n'};
  expect_cuts_hold("sudoku", {grid + '\n', "Grid 1\n" + rows, "Grid 2\n" + ruled + '\n', rows + '\n'}, odd);
  expect_cuts_hold("sudoku", {rows + '\n', ruled + "\n\n"}, odd, 20);
}

TEST(Cuts, OfBoards) {
  expect_cuts_hold("flow",
                   {"3 2\nA.A\nB.B\n\n", "A.A\nB.B\n\n", "# level 1\n2 2\n1 1\n2 2\n\n",
                    "https://puzz.link/p?numlin/3/2/1g12g2\n"},
                   {"3 2\n", "2 2\n", "2 9\n", "1 1\n", "A.A\n", "\n", "\u00a0\n", "# A . A\n", "#\n",
                    "wall 0,0 0,1\n", "pzprv3\nnumlin\n2\n", "Some words\n"});
}

TEST(Cuts, OfAlphametics) {
  expect_cuts_hold("alphametic", {"SEND + MORE = MONEY\n", "A * B = C\r\n\n"},
                   {"SEND\n", "+ MORE\n", "* AB\n", "-----\n", "MONEY\n", "\n", "# c\n", "1.\n",
                    " SEND\n+MORE\n-----\nMONEY\n"});
}

TEST(Cuts, OfKnapsacksAndBins) {
  const std::string object = R"({"capacity":5,"weights":[1,2]})"
                             "\n";
  const std::string pisinger = "knapPI_1_2\nn 1\nc 5\nz 1\ntime 0\n1,1,1,1\n-----\n\n";
  const std::vector<std::string> odd = {"{\n",    "}\n",   "\"a\": 1\n", "[\n",         "\n",
                                        "name\n", "--x\n", "3 4\n",      "problem x\n", "#x\n"};
  expect_cuts_hold("knapsack", {object, pisinger}, odd);
  expect_cuts_hold("binpack", {object}, odd);
}

TEST(Cuts, EveryKernelCountsLines) {
  Random random(1);
  for (std::string text; text.size() < 700; text += random.pick(std::array{'\n', 'x', '\x8a'})) {
    for (const Kernel kernel : available_kernels())
      ASSERT_EQ(kernels::count_newlines(kernel, text), std::ranges::count(text, '\n'));
  }
}

}  // namespace
}  // namespace brood::batch

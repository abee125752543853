#include <brood/puzzles.hpp>

#include "engine/families/common/lone_record.hpp"
#include "engine/families/flow/family.hpp"
#include "engine/families/flow/routes.hpp"
#include "library/batch_call.hpp"

namespace brood {

void library::solve(const Batch<FlowBoard, FlowSolution>& batch, const PuzzleOptions& options,
                    const Limits& limits) {
  solve_each(batch, limits,
             [&](const FlowBoard& given, FlowSolution& result, auto& /*workspace*/, const Context& context) {
               expect_within(static_cast<int>(given.rule), 0, static_cast<int>(flow::Rule::sparse),
                             "the rule");
               expect_count(options.count);
               const LoneRecord record(flow::Family(), given.rows);
               flow::Board board;
               flow::read_board(record.text(), context.memory, board);
               search::Tally found;
               flow::count(board, static_cast<flow::Rule>(given.rule), options.count, context, found);
               result.status = found.status;
               result.count = found.count;
               if (found.solution.empty()) return;
               const flow::Routes routes(board, found.solution);
               for (int pipe = 0; pipe < std::ssize(board.pipes); ++pipe) {
                 std::vector<FlowSolution::Cell>& path = result.paths[std::string(board.pipes[pipe].name)];
                 for (const int cell : routes.of(pipe))
                   path.push_back({cell / board.width, cell % board.width});
               }
             });
}

std::vector<FlowSolution> solve(std::span<const FlowBoard> boards, const PuzzleOptions& options,
                                const Limits& limits) {
  return library::solve_span<FlowSolution>(boards, options, limits);
}

FlowSolution solve(const FlowBoard& board, const PuzzleOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&board, 1), options, limits)[0]);
}

}  // namespace brood

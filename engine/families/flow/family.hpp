// `brood flow`: Flow Free and Numberlink boards.
#pragma once

#include "engine/families/common/family.hpp"
#include "engine/families/common/picture.hpp"
#include "engine/families/common/puzzles.hpp"
#include "engine/families/flow/lines.hpp"
#include "engine/families/flow/read.hpp"
#include "engine/families/flow/solve.hpp"

namespace brood::flow {

class Family : public FamilyDefaults {
 public:
  using Instance = Board;
  using Result = search::Tally;

  struct Generator {
    int width = 9;
    int height = 0;  // The width, if 0.

    void declare(OptionTable& options);
    void write(Random& random, std::uint64_t index, Text& out) const;
  };

  static constexpr std::string_view name = "flow";
  static constexpr std::string_view summary = "Join the pairs of a Flow Free or Numberlink board by pipes";
  static constexpr std::string_view examples =
      "brood flow examples/flow.txt --picture terminal\n"
      "brood flow levels.txt --rule touch --count 2 --keep multiple\n";
  static constexpr Framing framing = Framing::guessable;
  static constexpr std::string_view work_unit = "steps";
  static constexpr std::string_view error_text = "error\n\n";

  void declare(OptionTable& options);
  void prepare(const Call& call) {
    picture_.prepare(call);
    quota_ = Quota(call);
  }

  bool starts_record(FrameState& state, std::string_view line) const { return starts_board(state, line); }
  bool is_cut(const Record& /*sample*/, std::string_view line, int& evidence) const {
    return is_board_cut(line, evidence);
  }
  bool has_ended(const FrameState& state) const { return has_file_ended(state); }
  bool is_title(std::string_view line, std::string_view rest) const { return is_title_of_boards(line, rest); }
  void parse(const Record& record, Board& board, const Context& context) const {
    read_board(record.text, context.memory, board);
  }
  bool is_read_differently(const Record& record, const Context& /*context*/) const {
    return is_revised_board(record.text);
  }

  std::uint64_t solve(std::span<const Board> boards, std::span<Result> results, Workspace& /*workspace*/,
                      const Context& context) const {
    return count(boards.front(), rule_, quota_.to_count(), context, results.front());
  }
  std::uint64_t enumerate(const Board& board, Result& result, Workspace& /*workspace*/,
                          const Context& context, const search::Emit& emit) const {
    return list(board, rule_, quota_.to_list(), context, result, emit);
  }

  void write(const Board& board, const Result& result, Text& out) const {
    write_text(board, result, quota_, out);
  }
  void write_solution(const Board& board, const Result& result, Text& out) const {
    write_text(board, result, {}, out);
  }
  std::vector<std::string_view> columns() const { return {"paths"}; }
  void write(const Board& board, const Result& result, Fields& fields) const;

  Checked check(const Board& board, const Json& row) const;
  std::string canonical(const Board& board, const Json& row) const;

 private:
  void write_text(const Board& board, const Result& result, const Quota& quota, Text& out) const;

  Rule rule_ = Rule::strict;
  Quota quota_;
  PictureOption picture_;
};

}  // namespace brood::flow

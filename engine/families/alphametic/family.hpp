// `brood alphametic`: distinct digits for letters, so that equations hold.
#pragma once

#include "engine/families/alphametic/framing.hpp"
#include "engine/families/alphametic/puzzle.hpp"
#include "engine/families/alphametic/read.hpp"
#include "engine/families/common/family.hpp"
#include "engine/families/common/puzzles.hpp"

namespace brood::alphametic {

inline constexpr std::string_view digit_symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

class Family : public FamilyDefaults {
 public:
  using Instance = Puzzle;
  using Result = search::Tally;

  struct Generator {
    int addends = 3;
    int length = 5;

    void declare(OptionTable& options);
    void write(Random& random, std::uint64_t index, Text& out) const;
  };

  static constexpr std::string_view name = "alphametic";
  static constexpr std::string_view summary = "Give letters distinct digits so that equations hold";
  static constexpr std::string_view examples =
      "echo 'SEND + MORE = MONEY' | brood alphametic\n"
      "brood alphametic puzzles.txt --count 2 --keep unique\n";
  static constexpr Framing framing = Framing::guessable;
  static constexpr std::string_view work_unit = "nodes";

  void declare(OptionTable& options);
  void prepare(const Call& call) { quota_ = Quota(call); }

  bool starts_record(FrameState& state, std::string_view line) const { return starts_puzzle(state, line); }
  bool follows_span(const FrameState& state) const { return (state.extra & after_span) != 0; }
  bool follows_cut(const FrameState& state) const { return (state.extra & after_cut) != 0; }
  std::vector<Part> divide(const Record& span) const { return divide_stacks(span); }
  bool is_cut(const Record& /*sample*/, std::string_view line, int& evidence) const {
    return is_puzzle_cut(line, evidence);
  }
  bool is_title(std::string_view line, std::string_view rest) const { return is_title_line(line, rest); }
  void parse(const Record& record, Puzzle& puzzle, const Context& /*context*/) const {
    read_puzzle(record.text, base_, puzzle, record.state);
  }
  bool is_read_differently(const Record& record, const Context& /*context*/) const {
    return is_revised_puzzle(record, base_);
  }
  std::string_view label(const Puzzle& puzzle) const { return puzzle.label; }

  std::uint64_t solve(std::span<const Puzzle> puzzles, std::span<Result> results, Workspace& workspace,
                      const Context& context) const;
  std::uint64_t enumerate(const Puzzle& puzzle, Result& result, Workspace& workspace, const Context& context,
                          const search::Emit& emit) const;

  void write(const Puzzle& puzzle, const Result& result, Text& out) const;
  void write_solution(const Puzzle& puzzle, const Result& result, Text& out) const;
  std::vector<std::string_view> columns() const { return {"digits"}; }
  void write(const Puzzle& puzzle, const Result& result, Fields& fields) const;

  Checked check(const Puzzle& puzzle, const Json& row) const;
  std::string canonical(const Puzzle& puzzle, const Json& row) const;

 private:
  int base_ = 10;
  Quota quota_;
};

}  // namespace brood::alphametic

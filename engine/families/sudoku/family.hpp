// `brood sudoku`: grids from 4x4 to 25x25.
#pragma once

#include "engine/families/common/family.hpp"
#include "engine/families/common/picture.hpp"
#include "engine/families/common/puzzles.hpp"
#include "engine/families/sudoku/framing.hpp"
#include "engine/families/sudoku/read.hpp"
#include "engine/families/sudoku/solve.hpp"
#include "engine/families/sudoku/span.hpp"

namespace brood::sudoku {

class Family : public FamilyDefaults {
 public:
  using Instance = Grid;
  using Result = search::Tally;
  using Workspace = Solver;

  struct Generator {
    int size = 1;  // The side of a box, less 2.
    int givens = 0;

    void declare(OptionTable& options);
    void write(Random& random, std::uint64_t index, Text& out) const;
  };

  static constexpr std::string_view name = "sudoku";
  static constexpr std::string_view summary = "Fill sudoku grids, from 4x4 to 25x25";
  static constexpr std::string_view examples =
      "brood sudoku examples/sudoku.txt --picture terminal\n"
      "brood sudoku puzzles.csv --count 2 --keep multiple\n";
  static constexpr Framing framing = Framing::guessable;
  static constexpr std::size_t batch_size = 256;  // Lanes idle only while a batch's last grids end.
  static constexpr std::string_view work_unit = "passes";

  void declare(OptionTable& options) { picture_.declare(options); }
  void prepare(const Call& call) {
    picture_.prepare(call);
    quota_ = Quota(call);
    prints_labels_ = call.format != Format::text;
  }

  bool starts_record(FrameState& state, std::string_view line) const { return starts_grid(state, line); }
  bool follows_span(const FrameState& state) const { return follows_doubtful_rows(state); }
  bool follows_cut(const FrameState& state) const { return follows_longest_span(state); }
  std::vector<Part> divide(const Record& span) const { return divide_rows(span); }
  bool is_cut(const Record& sample, std::string_view line, int& evidence) const {
    return is_grid_cut(sample.text, line, evidence);
  }
  bool is_title(std::string_view line, std::string_view rest) const { return is_file_title(line, rest); }
  void parse(const Record& record, Grid& grid, const Context& /*context*/) const {
    read_grid(record.text, grid, record.state);
  }
  bool is_read_differently(const Record& record, const Context& /*context*/) const {
    return is_revised_grid(record, prints_labels_);
  }
  std::string_view label(const Grid& grid) const { return grid.label; }

  std::uint64_t solve(std::span<const Grid> grids, std::span<Result> results, Solver& solver,
                      const Context& context) const {
    return solver.count(grids, quota_.to_count(), context, results);
  }
  std::uint64_t enumerate(const Grid& grid, Result& result, Solver& /*solver*/, const Context& context,
                          const search::Emit& emit) const {
    return list(grid, quota_.to_list(), context, result, emit);
  }

  void write(const Grid& grid, const Result& result, Text& out) const {
    write_text(grid, result, quota_, out);
  }
  void write_solution(const Grid& grid, const Result& result, Text& out) const {
    write_text(grid, result, {}, out);
  }
  std::vector<std::string_view> columns() const { return {"solution"}; }
  void write(const Grid& grid, const Result& result, Fields& fields) const;

  Checked check(const Grid& grid, const Json& row) const;
  std::string canonical(const Grid& grid, const Json& row) const;

 private:
  void write_text(const Grid& grid, const Result& result, const Quota& quota, Text& out) const;

  Quota quota_;
  bool prints_labels_ = false;
  PictureOption picture_;
};

}  // namespace brood::sudoku

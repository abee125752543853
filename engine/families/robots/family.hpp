// The robots family: Advent of Code 2022, day 19.
#pragma once

#include "engine/families/common/family.hpp"
#include "engine/families/robots/check.hpp"
#include "engine/families/robots/parse.hpp"
#include "engine/families/robots/solver.hpp"

namespace brood::robots {

class Family : public FamilyDefaults {
 public:
  using Instance = Blueprint;
  using Result = Harvest;
  using Workspace = Solver;

  static constexpr std::string_view name = "robots";
  static constexpr std::string_view summary = "The most geodes that each blueprint of robots can open";
  static constexpr std::string_view examples =
      "brood robots blueprints.txt --minutes 32\n"
      "brood robots blueprints.txt --part 1\n"
      "brood robots blueprints.txt --plan --format jsonl\n";
  static constexpr Framing framing = Framing::guessable;
  static constexpr std::size_t batch_size = Solver::most_at_once;
  static constexpr std::string_view work_unit = "states";
  static constexpr bool can_be_infeasible = false;

  void declare(OptionTable& options);
  void prepare(Call& call);

  bool starts_record(FrameState& state, std::string_view line) const { return starts_blueprint(state, line); }
  bool is_cut(const Record& /*sample*/, std::string_view line, int& /*evidence*/) const {
    return always_starts_blueprint(line);
  }
  bool is_title(std::string_view line, std::string_view /*rest*/) const { return !resembles_blueprint(line); }
  void parse(const Record& record, Blueprint& blueprint, const Context&) const {
    blueprint = parse_blueprint(record.text);
  }

  std::uint64_t solve(std::span<const Blueprint> blueprints, std::span<Harvest> harvests, Solver& solver,
                      const Context& context) const {
    return solver.solve(blueprints, harvests, options_, context);
  }

  void write(const Blueprint& blueprint, const Harvest& harvest, Text& out) const;
  std::vector<std::string_view> columns() const;
  void write(const Blueprint& blueprint, const Harvest& harvest, Fields& fields) const;
  std::string bound(const Blueprint&, const Harvest& harvest) const { return concat(harvest.bound); }

  Fold fold() const;
  std::uint64_t term(const Blueprint& blueprint, const Harvest& harvest) const {
    return std::uint64_t{part_ == 1 ? blueprint.id : 1} * harvest.geodes;
  }

  Checked check(const Blueprint& blueprint, const Json& row) const {
    if (options_.plan && !row.has("plan")) throw WrongResult("it has no plan");
    return check_harvest(blueprint, options_.minutes, row);
  }

  class Generator {
   public:
    void declare(OptionTable& options);
    void write(Random& random, std::uint64_t index, Text& out) const;

   private:
    int most_ore_ = 0;  // 0 stands for the puzzle's own range.
    int most_other_ = 0;
  };

 private:
  SolveOptions options_;
  int minutes_ = -1;  // As given.
  int part_ = 0;
};

}  // namespace brood::robots

// The swarm family: send zerg to bases for the most minerals.
#pragma once

#include "engine/families/common/family.hpp"
#include "engine/families/swarm/check.hpp"
#include "engine/families/swarm/parse.hpp"
#include "engine/families/swarm/solver.hpp"

namespace brood::swarm {

class Family : public FamilyDefaults {
 public:
  using Instance = Planet;
  using Result = Deployment;
  using Workspace = Solver;

  static constexpr std::string_view name = "swarm";
  static constexpr std::string_view summary = "The attacks that win the most minerals on each planet";
  static constexpr std::string_view examples =
      "brood swarm planets.txt\n"
      "brood swarm planets.txt --format csv -o attacks.csv\n";
  static constexpr Framing framing = Framing::counted;
  static constexpr std::string_view work_unit = "cells";
  static constexpr bool can_be_infeasible = false;
  static constexpr std::string_view error_text = "error\n\n";

  bool starts_record(FrameState& state, std::string_view line) const { return starts_planet(state, line); }
  bool is_title(std::string_view line, std::string_view /*rest*/) const { return !resembles_numbers(line); }
  std::string missing_at_end(const FrameState& state) const { return missing_planets(state); }
  void parse(const Record& record, Planet& planet, const Context& context) const;

  std::uint64_t solve(std::span<const Planet> planets, std::span<Deployment> deployments, Solver& solver,
                      const Context& context) const {
    return solver.solve(planets[0], context, deployments[0]);
  }

  void write(const Planet& planet, const Deployment& deployment, Text& out) const;
  std::vector<std::string_view> columns() const { return {"zerg", "minerals", "bound", "attacks"}; }
  void write(const Planet& planet, const Deployment& deployment, Fields& fields) const;
  std::string bound(const Planet&, const Deployment& deployment) const { return concat(deployment.bound); }

  Checked check(const Planet& planet, const Json& row) const { return check_deployment(planet, row); }

  class Generator {
   public:
    enum class Kind { forum, sparse, dense, correlated, subset, rich };

    void declare(OptionTable& options);
    void write_header(std::uint64_t records, Text& out) const { out << records << '\n'; }
    void write(Random& random, std::uint64_t index, Text& out) const;

    Kind kind = Kind::forum;
    std::int64_t bases = 1000;
    std::int64_t zerg = 1000;
  };
};

}  // namespace brood::swarm

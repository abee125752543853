// The binpack family: put every item into the fewest bins of one capacity.
#pragma once

#include "engine/families/binpack/check.hpp"
#include "engine/families/binpack/framing.hpp"
#include "engine/families/binpack/generate.hpp"
#include "engine/families/binpack/write.hpp"
#include "engine/families/common/family.hpp"

namespace brood::binpack {

class Family : public FamilyDefaults {
 public:
  using Instance = binpack::Instance;
  using Result = Plan;
  using Generator = binpack::Generator;

  static constexpr std::string_view name = "binpack";
  static constexpr std::string_view summary = "The fewest bins or stock lengths that hold every item";
  static constexpr std::string_view examples =
      "brood binpack instance.txt\n"
      "brood binpack orders.jsonl --time-limit 10 --format jsonl\n"
      "brood binpack boards.csv --capacity Length=2400 --kerf 3 --picture svg -o plan.svg\n";
  static constexpr Framing framing = Framing::counted;
  static constexpr std::string_view work_unit = "steps";

  void declare(OptionTable& options);
  void prepare(Call& call);

  bool starts_record(FrameState& state, std::string_view line) const {
    return starts_instance(reading_, state, line);
  }
  bool is_cut(const Record& sample, std::string_view line, int& /*evidence*/) const {
    return is_instance_cut(sample.state, line);
  }
  bool is_title(std::string_view line, std::string_view rest) const {
    return binpack::is_title(reading_, line, rest);
  }
  std::string missing_at_end(const FrameState& state) const { return missing_instances(state); }
  void parse(const Record& record, Instance& instance, const Context& context) const {
    parse_instance(reading_, record, context.memory, instance);
  }
  std::string_view label(const Instance& instance) const { return instance.label; }

  std::uint64_t solve(std::span<const Instance> instances, std::span<Plan> plans, Workspace&,
                      const Context& context) const;

  std::vector<std::string> remarks(const Instance& instance, const Plan& plan) const {
    return remarks_on(instance, plan);
  }
  void write(const Instance& instance, const Plan& plan, Text& out) const {
    if (picture_ == Picture::svg) return draw_plan(instance, plan, out);
    write_plan(instance, plan, out);
  }
  std::vector<std::string_view> columns() const { return {"bins", "bound", "oversize", "patterns"}; }
  void write(const Instance& instance, const Plan& plan, Fields& fields) const {
    write_plan(instance, plan, fields);
  }
  std::string bound(const Instance&, const Plan& plan) const { return concat(plan.bound); }

  Checked check(const Instance& instance, const Json& row) const { return check_plan(instance.problem, row); }

 private:
  enum class Picture { none, svg };

  Reading reading_;
  Picture picture_ = Picture::none;
  bool lists_copies_ = false;
};

}  // namespace brood::binpack

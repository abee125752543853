// The knapsack family: choose items for the most value within every capacity.
#pragma once

#include "engine/families/common/family.hpp"
#include "engine/families/knapsack/check.hpp"
#include "engine/families/knapsack/framing.hpp"
#include "engine/families/knapsack/generate.hpp"
#include "engine/families/knapsack/remarks.hpp"
#include "engine/families/knapsack/write.hpp"
#include "engine/knapsack/solve.hpp"

namespace brood::knapsack {

class Family : public FamilyDefaults {
 public:
  using Instance = knapsack::Instance;
  using Result = Answer;
  using Generator = knapsack::Generator;

  static constexpr std::string_view name = "knapsack";
  static constexpr std::string_view summary = "The items of most value within every capacity";
  static constexpr std::string_view examples =
      "brood knapsack instance.kp\n"
      "brood knapsack mknap1.txt --from orlib --format jsonl\n"
      "brood knapsack projects.csv --value Benefit --name Project --capacity Cost=50000 --capacity Days=30\n"
      "brood knapsack foods.csv --value Price --minimize --at-least Protein=50 --best 3\n";
  static constexpr Framing framing = Framing::counted;
  static constexpr std::string_view work_unit = "steps";
  static constexpr std::string_view error_text = "error\n\n";

  void declare(OptionTable& options);
  void prepare(Call& call);

  bool starts_record(FrameState& state, std::string_view line) const {
    return starts_knapsack(reading_, state, line);
  }
  bool is_cut(const Record& sample, std::string_view line, int& /*evidence*/) const {
    return is_knapsack_cut(reading_, sample.state, line);
  }
  bool is_title(std::string_view line, std::string_view rest) const {
    return is_knapsack_title(reading_, line, rest);
  }
  void pass_over_words(FrameState& state, std::uint64_t words) const { pass_over_numbers(state, words); }
  std::string missing_at_end(const FrameState& state) const { return missing_knapsacks(state); }
  void parse(const Record& record, Instance& instance, const Context& context) const {
    parse_knapsack(reading_, record, context.memory, instance);
  }
  bool is_read_differently(const Record& record, const Context&) const {
    return is_revised_knapsack(reading_, record);
  }
  std::string_view label(const Instance& instance) const { return instance.label; }

  std::uint64_t solve(std::span<const Instance> instances, std::span<Answer> answers, Workspace&,
                      const Context& context) const {
    return find_answer(instances[0], context, answers[0]);
  }

  std::vector<std::string> remarks(const Instance& instance, const Answer& answer) const {
    return remarks_on(reading_, instance, answer);
  }
  void write(const Instance& instance, const Answer& answer, Text& out) const;
  std::vector<std::string_view> columns() const;
  void write(const Instance& instance, const Answer& answer, Fields& fields) const;
  std::string bound(const Instance& instance, const Packing& packing) const {
    return concat(Decimal{packing.bound, instance.value_places});
  }

  Checked check(const Instance& instance, const Json& row) const { return check_packing(instance, row); }

 private:
  enum class Picture { none, svg };

  void declare_side_rules(OptionTable& options);
  void declare_what_ifs(OptionTable& options);

  Reading reading_;
  Picture picture_ = Picture::none;
  bool writes_json_ = false;
};

}  // namespace brood::knapsack

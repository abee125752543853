#include "engine/families/knapsack/what_if/write.hpp"

#include "engine/families/knapsack/rules/ranges.hpp"
#include "engine/families/knapsack/write.hpp"
#include "engine/sheet/table.hpp"

namespace brood::knapsack {
namespace {

// Calls visit(item, copies) for each item that the alternative has more of, or fewer.
template <class Visit>
void for_each_change(const Instance& instance, const Packing& best, const Packing& other,
                     const Visit& visit) {
  const std::vector<std::int64_t> before = copies_in(instance.problem, best),
                                  after = copies_in(instance.problem, other);
  for (std::uint32_t item = 0; item < before.size(); ++item) {
    if (after[item] != before[item]) visit(item, after[item] - before[item]);
  }
}

Decimal cost_of(const Instance& instance, const Packing& best, const Packing& other) {
  return {instance.rules.direction() * (best.value - other.value), instance.value_places};
}

void write_alternative(const Instance& instance, const Packing& best, const Alternative& alternative,
                       Text& out) {
  const Packing& other = alternative.packing;
  out << (alternative.is_forced_in ? "with " : "without ") << instance.caption_of(alternative.item) << ": ";
  if (!other.found) {
    out << "infeasible";
    return;
  }
  out << Decimal{other.value, instance.value_places} << ", which costs " << cost_of(instance, best, other);
  for (const bool added : {true, false}) {
    std::string_view lead = added ? "; add " : "; drop ";
    for_each_change(instance, best, other, [&](std::uint32_t item, std::int64_t copies) {
      if ((copies > 0) != added) return;
      out << std::exchange(lead, ", ");
      if (std::abs(copies) != 1) out << std::abs(copies) << " x ";
      out << instance.caption_of(item);
    });
  }
}

void write_alternative_as_json(const Instance& instance, const Packing& best, const Alternative& alternative,
                               Text& out) {
  const Packing& other = alternative.packing;
  Fields fields(Format::jsonl, {}, out);
  fields.number("item", alternative.item);
  fields.text("forced", alternative.is_forced_in ? "in" : "out");
  fields.text("status", name_of(other.status));
  if (other.found) {
    fields.number("value", Decimal{other.value, instance.value_places});
    fields.number("cost", cost_of(instance, best, other));
    out << R"(,"changes":)";
    char lead = '[';
    for_each_change(instance, best, other, [&](std::uint32_t item, std::int64_t copies) {
      out << std::exchange(lead, ',') << R"({"item":)" << item << R"(,"copies":)" << copies << '}';
    });
    out << ']';
  }
  out << '}';
}

// `as_json(out, element)` and `as_text(out, element)` write each.
template <class Element, class AsJson, class AsText>
void write_elements(Fields& fields, std::string_view name, const std::vector<Element>& elements,
                    const AsJson& as_json, const AsText& as_text) {
  const auto join = [&](Text& out, std::string_view separator, const auto& write) {
    for (const Element& element : elements)
      write(&element == elements.data() ? out : out << separator, element);
  };
  fields.nested(
      name,
      [&](Text& out) {
        join(out << '[', ",", as_json);
        out << ']';
      },
      [&](Text& out) { join(out, " | ", as_text); });
}

}  // namespace

void write_what_ifs(const Instance& instance, const Answer& answer, Text& out) {
  for (std::size_t rank = 1; rank < answer.best.size(); ++rank) {
    if (instance.captions) out << '\n';
    write_packing(instance, answer.best[rank], out);
  }
  if (instance.captions && !answer.alternatives.empty()) out << '\n';
  for (const Alternative& alternative : answer.alternatives) {
    write_alternative(instance, answer, alternative, out);
    out << '\n';
  }
  if (!instance.questions.sweep) return;
  const std::size_t dimension = instance.questions.sweep->dimension;
  const auto lines = [&](const auto& visit) {
    visit({instance.caption_of_dimension(dimension), instance.captions ? instance.captions->value : "value"});
    for (const auto& [amount, value] : answer.steps)
      visit({sheet::in_column(amount, instance.weight_places[dimension]),
             sheet::in_column(value, instance.value_places)});
  };
  if (instance.captions && answer.found) out << '\n';
  sheet::write_table(lines, {}, out);
}

void write_what_ifs(const Instance& instance, const Answer& answer, Fields& fields) {
  const Questions& questions = instance.questions;
  if (questions.best != 0) {
    write_elements(
        fields, "best", answer.best,
        [&](Text& out, const Packing& packing) {
          Fields inner(Format::jsonl, {}, out);
          write_packing(instance, packing, inner);
          out << '}';
        },
        [&](Text& out, const Packing& packing) {
          write_items(packing, out << Decimal{packing.value, instance.value_places} << ": ");
        });
  }
  if (!questions.why.empty()) {
    write_elements(
        fields, "why", answer.alternatives,
        [&](Text& out, const Alternative& other) { write_alternative_as_json(instance, answer, other, out); },
        [&](Text& out, const Alternative& other) { write_alternative(instance, answer, other, out); });
  }
  if (!questions.sweep) return;
  const int places = instance.weight_places[questions.sweep->dimension];
  write_elements(
      fields, "sweep", answer.steps,
      [&](Text& out, SweepStep step) {
        out << R"({"capacity":)" << Decimal{step.amount, places} << R"(,"value":)"
            << Decimal{step.value, instance.value_places} << '}';
      },
      [&](Text& out, SweepStep step) {
        out << Decimal{step.amount, places} << ": " << Decimal{step.value, instance.value_places};
      });
}

}  // namespace brood::knapsack

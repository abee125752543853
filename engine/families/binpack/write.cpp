#include "engine/families/binpack/write.hpp"

#include "engine/sheet/table.hpp"

namespace brood::binpack {
namespace {

void write_pattern(const RepeatedPattern& repeated, Text& out) {
  out << repeated.times << ':';
  for (const auto& [item, copies] : repeated.pattern) {
    out << ' ' << item;
    if (copies != 1) out << 'x' << copies;
  }
}

void list_lines(const Instance& instance, const Plan& plan,
                const std::function<void(const sheet::Cells&)>& visit) {
  const Problem& problem = instance.problem;
  visit({"bins", "used", "left", "items"});
  for (const auto& [pattern, times] : plan.patterns) {
    Text items;
    for (const auto& [item, copies] : pattern) {
      if (!items.empty()) items << ", ";
      if (copies != 1) items << copies << " x ";
      items << caption_of(instance, item) << " (" << instance.as_given(problem.weights[item]) << ')';
    }
    const std::int64_t left = room_left(problem, pattern);
    visit({concat(times), sheet::in_column(problem.capacity - left, instance.places),
           sheet::in_column(left, instance.places), std::string(items.view())});
  }
}

}  // namespace

std::string caption_of(const Instance& instance, std::size_t item) {
  return instance.names.empty() || instance.names[item].empty() ? concat("item ", item)
                                                                : instance.names[item];
}

std::int64_t room_left(const Problem& problem, const Pattern& pattern) {
  std::int64_t room = problem.capacity + problem.kerf;
  for (const auto& [item, copies] : pattern) room -= copies * (problem.weights[item] + problem.kerf);
  return room;
}

void write_plan(const Instance& instance, const Plan& plan, Text& out) {
  if (!plan.found) {
    out << name_of(plan.status) << '\n';
    return;
  }
  out << plan.bins << (plan.status == Status::limit ? " limit\n" : "\n");
  if (instance.how_read && plan.bins != 0)
    return sheet::write_table([&](const auto& visit) { list_lines(instance, plan, visit); }, {3}, out);
  for (const RepeatedPattern& repeated : plan.patterns) {
    write_pattern(repeated, out);
    out << '\n';
  }
}

void write_plan(const Instance& /*instance*/, const Plan& plan, Fields& fields) {
  if (plan.found) fields.number("bins", plan.bins);
  if (plan.status == Status::limit) fields.number("bound", plan.bound);
  if (plan.oversize) fields.number("oversize", *plan.oversize);
  if (!plan.found) return;
  const auto as_json = [&](Text& out) {
    out << '[';
    for (const RepeatedPattern& repeated : plan.patterns) {
      out << (&repeated == plan.patterns.data() ? "" : ",") << R"({"items":)";
      char before = '[';
      for (const auto& [item, copies] : repeated.pattern) {
        for (std::int64_t copy = 0; copy < copies; ++copy) out << std::exchange(before, ',') << item;
      }
      out << R"(],"times":)" << repeated.times << '}';
    }
    out << ']';
  };
  fields.nested("patterns", as_json, [&](Text& out) {
    for (const RepeatedPattern& repeated : plan.patterns)
      write_pattern(repeated, out.empty() ? out : out << "; ");
  });
}

std::vector<std::string> remarks_on(const Instance& instance, const Plan& plan) {
  std::vector<std::string> remarks;
  if (instance.how_read) remarks.push_back(*instance.how_read);
  if (!instance.warning.empty()) remarks.push_back(instance.warning);
  if (plan.oversize) {
    const std::size_t item = *plan.oversize;
    remarks.push_back(concat("item ", item,
                             instance.names.empty() ? "" : ", " + excerpt(instance.names[item]) + ',',
                             " is larger than a bin: ", instance.as_given(instance.problem.weights[item]),
                             " against ", instance.as_given(instance.problem.capacity)));
  }
  if (instance.was_rounded && plan.found)
    remarks.emplace_back("--decimals rounded some numbers, so a bin may be overfull at the weights as given");
  return remarks;
}

}  // namespace brood::binpack

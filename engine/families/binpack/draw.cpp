// A cutting plan: a bar for each pattern, to scale, with its items' names and sizes.
#include <array>

#include "engine/families/binpack/write.hpp"
#include "engine/families/common/picture.hpp"

namespace brood::binpack {
namespace {

constexpr int bar_start = 120, bar_width = 900, bar_height = 36, bar_pitch = 44, letter_width = 7;
constexpr std::array<std::string_view, 8> fills = {"#9ecae1", "#fdd0a2", "#a1d99b", "#fcbba1",
                                                   "#cbc9e2", "#fff2ae", "#b3e2cd", "#f4cae4"};

void draw_box(double left, double width, int top, std::string_view fill, Text& out) {
  out << R"(<rect x=")" << Fixed{left, 2} << R"(" y=")" << top << R"(" width=")" << Fixed{width, 2}
      << R"(" height=")" << bar_height << R"(" fill=")" << fill << R"(" stroke="#555" stroke-width="0.5"/>)";
}

void draw_bar(const Instance& instance, const Pattern& pattern, int top, Svg& svg, Text& out) {
  const Problem& problem = instance.problem;
  const double scale = bar_width / static_cast<double>(std::max<std::int64_t>(problem.capacity, 1));
  const double kerf = scale * static_cast<double>(problem.kerf);
  const auto label = [&](double left, double width, int line, std::string_view text) {
    if (static_cast<double>(letter_width * text.size()) <= width)
      svg.label(static_cast<int>(left + width / 2), top + 10 + 15 * line, 12, "#222", text);
  };
  draw_box(bar_start, bar_width, top, "#eee", out);
  double left = bar_start;
  for (const auto& [item, copies] : pattern) {
    // Copies too thin to tell apart are drawn as one box.
    const double each = scale * static_cast<double>(problem.weights[item]) + kerf;
    const std::int64_t together = each < 4 ? copies : 1;
    const double width = each * static_cast<double>(together) - kerf;
    for (std::int64_t copy = 0; copy < copies; copy += together, left += width + kerf) {
      draw_box(left, width, top, fills[item % fills.size()], out);
      label(left, width, 0, caption_of(instance, item));
      label(left, width, 1,
            concat(together == 1 ? "" : concat(together, " x "), instance.as_given(problem.weights[item])));
    }
  }
  svg.label(bar_start + bar_width + 70, top + bar_height / 2, 12, "#666",
            concat(instance.as_given(room_left(problem, pattern)), " left"));
}

}  // namespace

void draw_plan(const Instance& instance, const Plan& plan, Text& out) {
  const Problem& problem = instance.problem;
  Text caption;
  if (plan.found)
    caption << plan.bins << (plan.bins == 1 ? " bin of " : " bins of ")
            << instance.as_given(problem.capacity);
  if (plan.found && problem.kerf != 0) caption << ", kerf " << instance.as_given(problem.kerf);
  if (plan.status != Status::optimal) caption << (plan.found ? ", " : "") << name_of(plan.status);
  Svg svg(out, bar_start + bar_width + 140, 8 + bar_pitch * static_cast<int>(plan.patterns.size()), "#fff",
          caption.view());
  int top = 8;
  for (const auto& [pattern, times] : plan.patterns) {
    svg.label(bar_start / 2, top + bar_height / 2, 16, "#222", concat(times, " ×"));
    draw_bar(instance, pattern, top, svg, out);
    top += bar_pitch;
  }
  svg.finish();
}

}  // namespace brood::binpack

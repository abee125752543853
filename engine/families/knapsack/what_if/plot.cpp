// The steps of a sweep, as value against amount.
#include <cmath>

#include "engine/families/common/picture.hpp"
#include "engine/families/knapsack/what_if/write.hpp"

namespace brood::knapsack {
namespace {

constexpr int plot_left = 110, plot_right = 770, plot_top = 40, plot_bottom = 420;

struct Axis {
  std::int64_t least, most;
  int start, end;  // In the picture.

  double place(Int128 number) const {
    return start + (end - start) * static_cast<double>(number - least) /
                       std::max(static_cast<double>(Int128{most} - least), 1.0);
  }

  // The multiples of 1, 2 or 5 times a power of ten that lie on it: seven at most.
  std::vector<std::int64_t> ticks() const {
    Int128 pitch = 1;
    for (int turn = 0; 6 * pitch < Int128{most} - least; ++turn)
      pitch = turn % 3 == 1 ? pitch / 2 * 5 : pitch * 2;
    std::vector<std::int64_t> numbers;
    for (Int128 tick = least / pitch * pitch; tick <= most; tick += pitch) {
      if (tick >= least) numbers.push_back(static_cast<std::int64_t>(tick));
    }
    return numbers;
  }
};

void draw_rule(double x1, double y1, double x2, double y2, std::string_view style, Text& out) {
  out << R"(<path d="M)" << Fixed{x1, 1} << ' ' << Fixed{y1, 1} << 'L' << Fixed{x2, 1} << ' ' << Fixed{y2, 1}
      << "\" " << style << "/>";
}

// A step holds from its amount towards the loose end, up to the next.
void draw_stairs(std::vector<SweepStep> steps, std::int64_t loosest, const Axis& x, const Axis& y,
                 Text& out) {
  if (loosest < steps.back().amount) std::ranges::reverse(steps);
  out << R"(<path fill="none" stroke="#1f77b4" stroke-width="2" d="M)" << Fixed{x.place(steps[0].amount), 1}
      << ' ' << Fixed{y.place(steps[0].value), 1};
  double last = x.place(steps[0].amount);
  for (const SweepStep& step : steps) {
    // Steps closer than a tenth of a pixel are drawn as one.
    const double at = x.place(step.amount);
    const bool is_crowded = &step != &steps.back() && std::abs(x.place((&step)[1].amount) - last) < 0.1;
    if (!is_crowded) out << 'H' << Fixed{last = at, 1} << 'V' << Fixed{y.place(step.value), 1};
  }
  out << 'H' << Fixed{x.place(loosest), 1} << R"("/>)";
}

}  // namespace

void plot_steps(const Instance& instance, const Answer& answer, Text& out) {
  const SweepRange& range = *instance.questions.sweep;
  Svg svg(out, plot_right + 50, plot_bottom + 56, "#fff",
          answer.status == Status::limit ? "limit"
          : answer.steps.empty()         ? "infeasible"
                                         : "");
  if (answer.steps.empty()) return svg.finish();
  const auto [lowest, highest] = std::ranges::minmax(answer.steps, {}, &SweepStep::value);
  const Axis x = {range.from, range.to, plot_left, plot_right},
             y = {lowest.value, highest.value, plot_bottom, plot_top};
  constexpr std::string_view grid = R"(stroke="#ddd")";
  for (const std::int64_t tick : x.ticks()) {
    draw_rule(x.place(tick), plot_top, x.place(tick), plot_bottom, grid, out);
    svg.label(static_cast<int>(x.place(tick)), plot_bottom + 16, 12, "#444",
              concat(Decimal{tick, instance.weight_places[range.dimension]}));
  }
  for (const std::int64_t tick : y.ticks()) {
    draw_rule(plot_left, y.place(tick), plot_right, y.place(tick), grid, out);
    svg.label(plot_left - 45, static_cast<int>(y.place(tick)), 12, "#444",
              concat(Decimal{tick, instance.value_places}));
  }
  svg.label((plot_left + plot_right) / 2, plot_bottom + 40, 14, "#222",
            instance.caption_of_dimension(range.dimension));
  svg.label(plot_left - 45, plot_top - 22, 14, "#222",
            instance.captions ? instance.captions->value : "value");
  if (const std::int64_t given = instance.problem.capacities[range.dimension];
      given >= range.from && given <= range.to)
    draw_rule(x.place(given), plot_top, x.place(given), plot_bottom,
              R"(stroke="#d62728" stroke-dasharray="5 4")", out);
  draw_stairs(answer.steps, range.loosest(instance.rules), x, y, out);
  svg.finish();
}

}  // namespace brood::knapsack

#include "engine/families/swarm/family.hpp"

#include <algorithm>
#include <new>

namespace brood::swarm {
namespace {

void write_attacks_text(const Deployment& deployment, Text& out) {
  for (const Attack& attack : deployment.attacks) out << attack.base << ' ' << attack.zerg << ' ';
  if (!deployment.attacks.empty()) out.truncate(out.size() - 1);
}

void write_attacks_json(const Deployment& deployment, Text& out) {
  out << '[';
  for (const Attack& attack : deployment.attacks)
    out << R"({"base":)" << attack.base << R"(,"zerg":)" << attack.zerg << "},";
  if (!deployment.attacks.empty()) out.truncate(out.size() - 1);
  out << ']';
}

}  // namespace

void Family::parse(const Record& record, Planet& planet, const Context& context) const {
  // A base takes 16 bytes once read, or 32 if lines are long: at most four times its text. A small planet is
  // part of what each thread is allowed anyway.
  Reservation numbers(context.memory);
  if (record.text.size() > 64 << 10 &&
      !numbers.resize(std::min<std::size_t>(4 * record.text.size(), 32 * most_bases)))
    throw std::bad_alloc();
  parse_planet(record, context.kernel, planet);
}

void Family::write(const Planet&, const Deployment& deployment, Text& out) const {
  out << deployment.zerg << ' ' << deployment.minerals;
  if (deployment.status == Status::limit) out << " limit";
  write_attacks_text(deployment, out << '\n');
  out << '\n';
}

void Family::write(const Planet&, const Deployment& deployment, Fields& fields) const {
  fields.number("zerg", deployment.zerg);
  fields.number("minerals", deployment.minerals);
  if (deployment.status == Status::limit) fields.number("bound", deployment.bound);
  fields.nested(
      "attacks", [&](Text& out) { write_attacks_json(deployment, out); },
      [&](Text& out) { write_attacks_text(deployment, out); });
}

void Family::Generator::declare(OptionTable& options) {
  options.choice("--kind", "How strength and minerals are drawn (default: forum)", kind,
                 {"forum", "sparse", "dense", "correlated", "subset", "rich"});
  options.number("--bases", "On each planet; forum draws from 1 to N (default: 1000)", bases, 1, most_bases);
  options.number("--zerg", "For each planet; forum draws from 1 to N (default: 1000)", zerg, 1, most_zerg);
}

void Family::Generator::write(Random& random, std::uint64_t, Text& out) const {
  const auto up_to = [&](std::int64_t most) { return random.between<std::int64_t>(1, most); };
  const std::int64_t count = kind == Kind::forum ? up_to(bases) : bases;
  out << count << ' ' << (kind == Kind::forum ? up_to(zerg) : zerg) << '\n';
  // In the last four kinds, any three bases can be attacked together.
  const std::int64_t strongest = kind == Kind::forum    ? zerg
                                 : kind == Kind::sparse ? 100'000
                                                        : std::max<std::int64_t>(1, zerg / 10);
  for (std::int64_t base = 0; base < count; ++base) {
    const std::int64_t strength = up_to(strongest);
    const std::int64_t minerals = kind == Kind::forum        ? (strength + up_to(100)) / 2
                                  : kind == Kind::correlated ? 4000 * strength / strongest + 400
                                  : kind == Kind::subset
                                      ? strength * std::max<std::int64_t>(1, 5000 / strongest)
                                      : up_to(kind == Kind::rich ? 1'000'000'000 : 5000);
    out << strength << ' ' << minerals << '\n';
  }
}

}  // namespace brood::swarm

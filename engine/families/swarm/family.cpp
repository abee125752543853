#include "engine/families/swarm/family.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <new>

namespace brood::swarm {
namespace {

// Writes a number of up to 10 digits and a space. Most are short, and of no length that a branch could
// predict.
char* write_number(std::uint64_t number, char* to) {
  static constexpr auto spelled = [] {
    std::array<std::array<char, 4>, 1000> table{};
    for (int small = 0; small < 1000; ++small) {
      table[small].fill(' ');
      for (int place = small < 10 ? 0 : small < 100 ? 1 : 2, rest = small; place >= 0; --place, rest /= 10)
        table[small][place] = static_cast<char>('0' + rest % 10);
    }
    return table;
  }();
  if (number < spelled.size()) {
    std::memcpy(to, spelled[number].data(), 4);
    return to + 2 + static_cast<int>(number >= 10) + static_cast<int>(number >= 100);
  }
  to = std::to_chars(to, to + 10, number).ptr;
  *to = ' ';
  return to + 1;
}

void write_attacks_text(const Deployment& deployment, Text& out) {
  if (deployment.attacks.empty()) return;
  char* end = out.extend(22 * deployment.attacks.size());
  for (const Attack& attack : deployment.attacks)
    end = write_number(attack.zerg, write_number(attack.base, end));
  out.truncate(end - 1 - out.data());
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

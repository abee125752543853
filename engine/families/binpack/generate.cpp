#include "engine/families/binpack/generate.hpp"

#include "engine/families/binpack/instance.hpp"

namespace brood::binpack {

void Generator::declare(OptionTable& options) {
  options.choice("--kind", "The class of instance (default: uniform)", kind,
                 {"uniform", "triplets", "cutting"});
  options.number("--items", "In each record (default: 50)", items, 1, most_items);
  options.number("--capacity", "Of a bin (default: 1000)", capacity, 20, 1'000'000'000);
}

Problem Generator::draw(Random& random) const {
  Problem problem = {capacity, 0, {}, {}};
  for (std::int64_t item = 0, room = 0; item < items; ++item) {
    std::int64_t weight = 0;
    if (kind == Kind::triplets) {
      if (item % 3 == 0) room = capacity;
      weight = item % 3 == 0   ? random.between(capacity * 2 / 5, capacity * 49 / 100)
               : item % 3 == 1 ? random.between(capacity / 4, room / 2)
                               : room;
      room -= weight;
    } else {
      weight = kind == Kind::uniform ? random.between(capacity / 7, capacity * 2 / 3)
                                     : random.between(capacity / 20, capacity / 2);
    }
    problem.weights.push_back(weight);
    problem.counts.push_back(kind == Kind::cutting ? random.between(1, 100) : 1);
  }
  random.shuffle(problem.weights);
  return problem;
}

void Generator::write(Random& random, std::uint64_t, Text& out) const {
  const Problem problem = draw(random);
  const auto list = [&](std::string_view name, const std::vector<std::int64_t>& numbers) {
    out << ",\"" << name << "\":";
    for (std::size_t place = 0; place < numbers.size(); ++place)
      out << (place == 0 ? '[' : ',') << numbers[place];
    out << ']';
  };
  out << R"({"capacity":)" << problem.capacity;
  list("weights", problem.weights);
  if (kind == Kind::cutting) list("counts", problem.counts);
  out << "}\n";
}

}  // namespace brood::binpack

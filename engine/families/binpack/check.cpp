#include "engine/families/binpack/check.hpp"

namespace brood::binpack {
namespace {

std::size_t stated_item(const Problem& problem, const Json& number) {
  const std::int64_t item = number.integer();
  if (item < 0 || item >= std::ssize(problem.weights)) throw WrongResult("item ", item, " does not exist");
  return item;
}

}  // namespace

Checked check_plan(const Problem& problem, const Json& row) {
  const std::string& status = row["status"].text();
  if (status == name_of(Status::infeasible)) {
    const std::size_t item = stated_item(problem, row["oversize"]);
    if (problem.counts[item] == 0 || problem.weights[item] <= problem.capacity || row.has("patterns"))
      throw WrongResult("it is called infeasible, but item ", item, " is no obstacle");
    return Checked::solution;
  }
  if (status == name_of(Status::limit) && !row.has("bins") && !row.has("patterns")) return Checked::nothing;

  std::vector<std::int64_t> left = problem.counts;
  Int128 bins = 0;
  for (const Json& pattern : row["patterns"].items()) {
    const std::int64_t times = pattern["times"].integer();
    if (times < 1 || pattern["items"].items().empty())
      throw WrongResult("a pattern is empty, or is never used");
    Int128 load = -problem.kerf;
    for (const Json& number : pattern["items"].items()) {
      const std::size_t item = stated_item(problem, number);
      if (times > left[item]) throw WrongResult("item ", item, " is packed too often");
      left[item] -= times;
      load += Int128{problem.weights[item]} + problem.kerf;
    }
    if (load > problem.capacity) throw WrongResult("a bin is over capacity");
    bins += times;
  }
  for (std::size_t item = 0; item < left.size(); ++item) {
    if (left[item] != 0) throw WrongResult("a copy of item ", item, " is not packed");
  }
  if (bins != row["bins"].integer())
    throw WrongResult("the patterns fill ", bins, " bins, not ", row["bins"].text());
  if (status != name_of(Status::optimal) && row["bound"].integer() > bins)
    throw WrongResult("the bound is above the number of bins");
  return Checked::solution;
}

}  // namespace brood::binpack

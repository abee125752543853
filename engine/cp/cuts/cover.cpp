// Lifted cover inequalities. Of a set of 0-1 columns that together pass a row's bound, one must be 0. The
// other columns get their weights from the lifting function of Letchford and Souli ("On lifted cover
// inequalities: a new lifting procedure with unusual properties", 2019), which is superadditive.
#include <array>

#include "engine/cp/cuts/combination.hpp"

namespace brood::cp {
namespace {

// `items` are the places of the 0-1 parts, those most wanted in the cover first. All weights are positive.
void offer_cover(Combination& row, const std::vector<int>& items) {
  std::vector<int> cover;
  Wide excess = -row.total;
  for (auto item = items.begin(); item != items.end() && excess <= 0; ++item) {
    cover.push_back(*item);
    excess += row.parts[*item].weight;
  }
  if (excess <= 0) return;
  const auto weight_of = [&](int item) { return row.parts[item].weight; };
  // It is made minimal, by dropping the least wanted first.
  for (auto place = std::ssize(cover); place-- > 0;) {
    if (weight_of(cover[place]) >= excess) continue;
    excess -= weight_of(cover[place]);
    cover.erase(cover.begin() + place);
  }
  std::ranges::stable_sort(cover, std::greater(), weight_of);

  // With the `heavy` heaviest cut down to level / heavy, the cover weighs exactly the bound.
  std::size_t heavy = 1;
  Wide level = weight_of(cover[0]) - excess;
  while (heavy < cover.size() && level < Wide{heavy} * weight_of(cover[heavy]))
    level += weight_of(cover[heavy++]);
  std::vector<Wide> sums;
  sums.reserve(cover.size());
  for (std::size_t i = 0; i < cover.size(); ++i)
    sums.push_back((i == 0 ? 0 : sums.back()) + (i < heavy ? level : Wide{heavy} * weight_of(cover[i])));
  std::vector<Wide> lifted(row.parts.size());
  for (const int item : items)
    lifted[item] = std::ranges::lower_bound(sums, Wide{heavy} * weight_of(item)) - sums.begin();
  for (const int item : cover) lifted[item] = std::max<Wide>(lifted[item], 1);
  row.offer(lifted, std::ssize(cover) - 1);
}

void cover_row(Separation& separation, Combination& row) {
  std::vector<int> items;
  for (int place = 0; place < std::ssize(row.parts); ++place) {
    Combination::Part& part = row.parts[place];
    if (part.is_slack && part.weight < 0) return;
    if (part.is_slack) continue;
    if (part.weight < 0) row.complement(part);
    // Wider columns are taken at their least.
    if (separation.bounds[part.index].max - separation.bounds[part.index].min == 1) items.push_back(place);
  }
  if (row.total <= 0 || items.size() < 2) return;
  separation.worker.spend(40 * items.size());
  std::ranges::stable_sort(items, std::greater(), [&](int item) {
    return std::pair(row.parts[item].value, row.parts[item].weight);
  });
  offer_cover(row, items);
  std::ranges::stable_sort(items, {}, [&](int item) {
    return (1.001 - row.parts[item].value) / static_cast<double>(row.parts[item].weight);
  });
  offer_cover(row, items);
}

}  // namespace

void separate_covers(Separation& separation) {
  Combination combination(separation);
  for (const int index : separation.relaxation.active_rows()) {
    if (!separation.has_time()) break;
    const Row& row = separation.linear.rows[index];
    const auto is_weighted = [](const Coefficient& term) { return magnitude(term.weight) > 1; };
    const auto is_inside = [&](const Coefficient& term) { return separation.inset(term.column) > 1e-4; };
    separation.worker.spend(row.terms.size());
    if (std::ranges::none_of(row.terms, is_weighted) || std::ranges::none_of(row.terms, is_inside)) continue;
    for (const Value sign : {1, -1}) {
      if (!(sign > 0 ? row.has_upper : row.has_lower)) continue;
      combination.assign(std::array{Multiple{index, sign}});
      cover_row(separation, combination);
    }
  }
}

}  // namespace brood::cp

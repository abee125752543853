// Zero-half cuts: half a sum of tight rows, rounded down. It cuts if the total is odd and the columns that
// are off their bounds have even weights, so such sums are sought by elimination modulo 2 (Koster, Zymolka
// and Kutschka, 2009). The cut itself is derived from the rows again, as a rounding.
#include <bitset>

#include "engine/cp/cuts/combination.hpp"

namespace brood::cp {
namespace {

constexpr std::size_t most_parities = 1024;  // Of rows, and of columns.

struct Parity {
  std::bitset<most_parities> columns;
  std::bitset<most_parities> rows;
  bool odd = false;
  bool used = false;  // As a pivot.
};

}  // namespace

void separate_zero_half(Separation& separation) {
  constexpr int most_offers = 100;
  std::vector<int> inside;
  for (int column = 0; column < std::ssize(separation.bounds); ++column) {
    if (separation.inset(column) > 1e-4) inside.push_back(column);
  }
  std::ranges::stable_sort(inside, std::greater(), [&](int column) { return separation.inset(column); });
  inside.resize(std::min(inside.size(), most_parities));
  std::vector<int> places(separation.bounds.size(), -1);
  for (int place = 0; const int column : inside) places[column] = place++;

  std::vector<int> candidates(separation.relaxation.active_rows().begin(),
                              separation.relaxation.active_rows().end());
  separation.worker.random().shuffle(candidates);
  std::vector<int> rows;
  std::vector<Parity> parities;
  Combination sum(separation);
  for (auto row = candidates.begin(); row != candidates.end() && rows.size() < most_parities; ++row) {
    sum.assign(std::array{Multiple{*row, 1}});
    if (std::ranges::any_of(sum.parts,
                            [](const Combination::Part& part) { return part.is_slack && part.value > 0.01; }))
      continue;
    Parity parity{.columns = {}, .rows = {}, .odd = sum.total % 2 != 0};
    for (const Combination::Part& part : sum.parts) {
      if (!part.is_slack && part.weight % 2 != 0 && places[part.index] >= 0)
        parity.columns.set(places[part.index]);
    }
    if (parity.columns.none() && !parity.odd) continue;
    parity.rows.set(rows.size());
    rows.push_back(*row);
    parities.push_back(parity);
  }

  for (std::size_t place = 0; place < inside.size(); ++place) {
    Parity* pivot = nullptr;
    for (Parity& parity : parities) {
      if (!parity.used && parity.columns[place] &&
          (pivot == nullptr || parity.rows.count() < pivot->rows.count()))
        pivot = &parity;
    }
    separation.worker.spend(3 * parities.size());
    if (pivot == nullptr) continue;
    pivot->used = true;
    for (Parity& parity : parities) {
      if (&parity == pivot || !parity.columns[place]) continue;
      parity.columns ^= pivot->columns;
      parity.rows ^= pivot->rows;
      parity.odd = parity.odd != pivot->odd;
    }
  }
  std::erase_if(parities, [](const Parity& parity) { return !parity.odd; });
  std::ranges::stable_sort(parities, {}, [](const Parity& parity) { return parity.rows.count(); });
  int offers = 0;
  for (const Parity& parity : parities) {
    double loss = 0;
    for (std::size_t place = 0; place < inside.size() && loss < 1; ++place)
      loss += parity.columns[place] ? separation.inset(inside[place]) : 0;
    if (loss > 0.9) continue;
    ++offers;
    if (offers > most_offers || (offers > 5 && !separation.has_time())) return;
    std::vector<Multiple> multiples;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      if (parity.rows[place])
        multiples.push_back({rows[place], separation.linear.rows[rows[place]].has_upper ? 1 : -1});
    }
    sum.assign(multiples);
    sum.offer_rounding(2);
  }
}

}  // namespace brood::cp

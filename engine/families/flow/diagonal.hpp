// For the sweep: one diagonal of the board, as sets of rows.
#pragma once

#include "engine/families/flow/row_set.hpp"

namespace brood::flow {

template <class Rows>
struct Diagonal {
  // Fixed by the board.
  Rows cells{};
  Rows ends{};
  Rows may_open{};  // The diagonal to the south-east leads to an end.
  // Set as the sweep arrives.
  Rows from_west{};
  Rows from_north{};
  // The cells of the next diagonal that may take no link, one link and two.
  Rows none_fits{};
  Rows one_fits{};
  Rows two_fit{};

  Rows west_only() const { return from_west & ~from_north & ~ends; }
  Rows north_only() const { return from_north & ~from_west & ~ends; }
  Rows opened() const { return cells & ~(from_west | from_north | ends); }
  // Turns that close, and ends that a run of such turns may start from.
  Rows closed() const { return (from_west & from_north) | (ends & (from_west | from_north)); }

  // The cells of the next diagonal that cannot take these links.
  Rows misfits(const Rows& east, const Rows& south) const {
    const Rows north = one_row_on(south);
    return (~(east | north) & ~none_fits) | ((east ^ north) & ~one_fits) | (east & north & ~two_fit);
  }

  // An end, and the cells that could turn around it: in the rows after it if its link is to the north or the
  // east, and in those before it if to the west or the south.
  Rows zone_after(int row) const {
    if (has_row(from_west, row)) return {};
    const Rows end = only_row<Rows>(row);
    const Rows run = north_only() | end;
    return (run ^ (run + end)) & run;
  }
  Rows zone_before(int row) const {
    if (has_row(from_north, row)) return {};
    return rows_below<Rows>(row + 1) & ~rows_below<Rows>(end_row(~west_only() & rows_below<Rows>(row)));
  }
};

}  // namespace brood::flow

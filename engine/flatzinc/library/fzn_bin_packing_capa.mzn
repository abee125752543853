predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin,
                               array[int] of int: weight) =
  brood_bin_packing([let { var 0..max(room, 0): load; constraint load <= room } in load | room in capacity],
                    bin, weight, brood_first(index_set(capacity)));

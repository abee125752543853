predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin,
                               array[int] of int: weight) =
  brood_bin_packing(load, bin, weight, brood_first(index_set(load)));

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true
  else brood_bin_packing([let { var 0..capacity: load } in load | b in lb_array(bin)..ub_array(bin)],
                         bin, weight, lb_array(bin))
  endif;

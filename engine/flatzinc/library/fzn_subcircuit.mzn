predicate fzn_subcircuit(array[int] of var int: xs) =
  brood_circuit(xs, brood_first(index_set(xs)), true);

% The constraints that brood takes beyond FlatZinc's own. FlatZinc has only flat arrays that start from 1, so
% where an index set matters, its first index is passed along.

predicate brood_table_int(array[int] of var int: x, array[int] of int: rows);
predicate brood_table_bool(array[int] of var bool: x, array[int] of bool: rows);
predicate brood_regular(array[int] of var int: x, int: states, int: symbols, array[int] of int: next,
                        int: start, set of int: accepting);
predicate brood_disjunctive(array[int] of var int: start, array[int] of var int: duration, bool: strict);
predicate brood_circuit(array[int] of var int: next, int: first, bool: optional);
predicate brood_inverse(array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first);
predicate brood_diffn(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx,
                      array[int] of var int: dy, bool: strict);
predicate brood_bin_packing(array[int] of var int: load, array[int] of var int: bin,
                            array[int] of int: weight, int: first);
predicate brood_lex_int(array[int] of var int: x, array[int] of var int: y, bool: strict);
predicate brood_lex_bool(array[int] of var bool: x, array[int] of var bool: y, bool: strict);

function int: brood_first(set of int: indices) = if card(indices) = 0 then 1 else min(indices) endif;

% Half reification: if b is true, the relation holds.
predicate int_eq_imp(var int: x, var int: y, var bool: b);
predicate int_ne_imp(var int: x, var int: y, var bool: b);
predicate int_le_imp(var int: x, var int: y, var bool: b);
predicate int_lt_imp(var int: x, var int: y, var bool: b);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate bool_eq_imp(var bool: x, var bool: y, var bool: b);
predicate bool_ne_imp(var bool: x, var bool: y, var bool: b);
predicate bool_le_imp(var bool: x, var bool: y, var bool: b);
predicate bool_lt_imp(var bool: x, var bool: y, var bool: b);
predicate bool_and_imp(var bool: x, var bool: y, var bool: b);
predicate bool_or_imp(var bool: x, var bool: y, var bool: b);
predicate bool_xor_imp(var bool: x, var bool: y, var bool: b);
predicate array_bool_and_imp(array[int] of var bool: xs, var bool: b);
predicate array_bool_or_imp(array[int] of var bool: xs, var bool: b);
predicate array_bool_xor_imp(array[int] of var bool: xs, var bool: b);
predicate bool_clause_imp(array[int] of var bool: xs, array[int] of var bool: ys, var bool: b);
predicate set_in_imp(var int: x, set of int: s, var bool: b);
predicate set_in_imp(var int: x, var set of int: s, var bool: b);
predicate set_eq_imp(var set of int: s, var set of int: t, var bool: b);
predicate set_ne_imp(var set of int: s, var set of int: t, var bool: b);
predicate set_subset_imp(var set of int: s, var set of int: t, var bool: b);
predicate set_superset_imp(var set of int: s, var set of int: t, var bool: b);
predicate set_le_imp(var set of int: s, var set of int: t, var bool: b);
predicate set_lt_imp(var set of int: s, var set of int: t, var bool: b);

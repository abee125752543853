brood_find_static(BROOD_GMP gmp)
brood_family(knapsack brood_knapsack brood_sheet brood_lp ${BROOD_GMP})

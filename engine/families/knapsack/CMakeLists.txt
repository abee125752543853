brood_find_static(BROOD_GMP gmp)
brood_family(knapsack brood_knapsack ${BROOD_GMP})

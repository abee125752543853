brood_library(cp brood_model brood_search)

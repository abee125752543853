brood_library(lp brood_core)

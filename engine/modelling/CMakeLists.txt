brood_library(modelling brood_cp)

brood_library(sheet brood_core)

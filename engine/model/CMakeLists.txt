brood_library(model brood_core)

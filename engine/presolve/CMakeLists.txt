brood_library(presolve brood_model)

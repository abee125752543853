# Clp is the tests' oracle, and is not linked into the product.
find_path(BROOD_CLP_INCLUDE coin/Clp_C_Interface.h REQUIRED)
find_library(BROOD_CLP Clp REQUIRED)
brood_tests(lp brood_lp ${BROOD_CLP})
target_include_directories(test_lp SYSTEM PRIVATE ${BROOD_CLP_INCLUDE})

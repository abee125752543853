brood_library(test_support brood_core brood_model TBB::tbb GTest::gtest)
target_compile_definitions(brood_test_support PUBLIC
  BROOD_PROGRAM="${PROJECT_BINARY_DIR}/brood" BROOD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(CMAKE_CROSSCOMPILING_EMULATOR)
  target_compile_definitions(brood_test_support PRIVATE BROOD_EMULATOR="${CMAKE_CROSSCOMPILING_EMULATOR}")
endif()

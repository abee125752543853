# Highway's headers alone are used: loading its shared library costs 3 ms a run.
find_path(BROOD_HIGHWAY_INCLUDE hwy/foreach_target.h REQUIRED)
brood_library(kernels)
target_compile_options(brood_kernels PRIVATE -fopenmp-simd)
target_include_directories(brood_kernels SYSTEM PRIVATE ${BROOD_HIGHWAY_INCLUDE})
if(BROOD_SANITIZE)
  target_link_libraries(brood_kernels PUBLIC hwy)  # Under sanitizers, Highway's assertions call it.
endif()
# Each kernel's file includes itself once for each instruction set, so it must stand alone.
set_target_properties(brood_kernels PROPERTIES UNITY_BUILD OFF)
# GCC would otherwise regroup the steps that this kernel takes in two vectors by turns, and lose a tenth.
set_source_files_properties(sudoku/lanes.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-ter>)

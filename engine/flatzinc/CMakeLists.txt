brood_library(flatzinc brood_cp)

# brood_solver_configuration(FILE EXECUTABLE LIBRARY): MiniZinc resolves relative paths from FILE's folder.
function(brood_solver_configuration file executable library)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/brood.msc.in ${file} @ONLY)
endfunction()
brood_solver_configuration(${PROJECT_BINARY_DIR}/brood.msc ${PROJECT_BINARY_DIR}/fzn-brood ${CMAKE_CURRENT_SOURCE_DIR}/library)

# The Python package. In the build folder, python/ is a place for PYTHONPATH; pip installs the same files.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(brood_python MODULE WITH_SOABI ${sources})
target_link_libraries(brood_python PRIVATE pybind11::headers brood::brood brood_modelling brood_family_knapsack
  brood_family_binpack)
target_compile_definitions(brood_python PRIVATE BROOD_VERSION="${PROJECT_VERSION}")
set(package ${CMAKE_CURRENT_BINARY_DIR}/brood)
set_target_properties(brood_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/brood CONFIGURE_DEPENDS
  brood/*.py brood/*.pyi brood/*.typed)
foreach(file IN LISTS files)
  add_custom_command(OUTPUT ${package}/${file} DEPENDS brood/${file}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/brood/${file} ${package}/${file})
endforeach()
list(TRANSFORM files PREPEND ${package}/)
add_custom_target(brood_python_files DEPENDS ${files})
add_dependencies(brood_python brood_python_files)

if(SKBUILD)
  install(TARGETS brood_python DESTINATION brood)
endif()

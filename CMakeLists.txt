cmake_minimum_required(VERSION 3.25)
project(brood VERSION 0.1.0 LANGUAGES CXX)

option(BROOD_PROGRAM "Build the program and its package, beside the library" ${PROJECT_IS_TOP_LEVEL})
option(BROOD_TESTS "Build the tests and benchmarks; they need the program" ${PROJECT_IS_TOP_LEVEL})
option(BROOD_PYTHON "Build the Python package, into python/ of the build folder" OFF)
set(BROOD_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(TBB REQUIRED)
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(kernels)
add_subdirectory(engine EXCLUDE_FROM_ALL)  # A host builds only what the library links.
add_subdirectory(library)

if(BROOD_PYTHON)
  add_subdirectory(python)
endif()

if(BROOD_PROGRAM)
  add_subdirectory(batch)
  add_subdirectory(cli)
  add_subdirectory(packaging)
endif()

if(BROOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

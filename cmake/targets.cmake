# What every target shares, and how a folder becomes a library.

# These hold for brood's folders alone, also inside another project.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(PREPEND CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS_RELEASE} ")
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  # The host's warnings, which may be errors, are meant for its own code.
  add_compile_options(-w)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
else()
  # The same objects go into the program and into shared libraries. Hidden symbols keep their calls direct.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

add_library(brood_options INTERFACE)
target_include_directories(brood_options INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>")
# Contraction is off so that every kernel rounds alike.
target_compile_options(brood_options INTERFACE -Wall -Wextra -Wshadow -ffp-contract=off)
# GCC 12 sees an overlap in plain std::string assignments (GCC bug 105329).
target_compile_options(brood_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Clang objects to the inside of libstdc++ 12's std::stable_sort.
target_compile_options(brood_options INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(BROOD_SANITIZE)
  target_compile_options(brood_options INTERFACE -fsanitize=${BROOD_SANITIZE} -fno-sanitize-recover=all)
  target_compile_definitions(brood_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(brood_options INTERFACE -fsanitize=${BROOD_SANITIZE})
endif()
if(BROOD_SANITIZE MATCHES "address")
  target_compile_definitions(brood_options INTERFACE BROOD_ADDRESS_SANITIZER)
endif()

# brood_library(NAME [LIBRARY...]): every source under the current folder, as brood_NAME.
function(brood_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(brood_${name} STATIC ${sources})
  target_link_libraries(brood_${name} PUBLIC brood_options ${ARGN})
endfunction()

# brood_find_static(VARIABLE NAME): each shared library adds to start-up, so small ones are linked into programs.
# Anything else gets the shared one, as the static one may not be position-independent.
macro(brood_find_static variable name)
  find_library(${variable}_SHARED ${name} REQUIRED)
  set(${variable} ${${variable}_SHARED})
  if(PROJECT_IS_TOP_LEVEL)
    find_library(${variable}_STATIC NAMES lib${name}.a ${name} REQUIRED)
    set(${variable} "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${${variable}_STATIC},${${variable}_SHARED}>")
  endif()
endmacro()

# Adds every folder below the current one that has a CMakeLists.txt.
macro(brood_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endmacro()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(brood_cli STATIC ${sources})
target_link_libraries(brood_cli PUBLIC brood_batch brood_families brood_flatzinc)

add_executable(brood main.cpp)
target_link_libraries(brood PRIVATE brood_cli)
target_compile_definitions(brood PRIVATE BROOD_VERSION="${PROJECT_VERSION}")

add_executable(fzn-brood launcher/fzn_brood.cpp)
target_link_options(fzn-brood PRIVATE -Wl,--as-needed)
add_dependencies(brood fzn-brood)  # Whoever builds brood gets a working brood.msc.

if(BROOD_SANITIZE)
  # Optimising every family's instrumented adapter takes a minute, and saves none.
  target_compile_options(brood_cli PRIVATE -O0)
else()
  # No symbol of mimalloc's is named, so --as-needed could drop it.
  find_library(BROOD_MIMALLOC mimalloc REQUIRED)
  target_link_libraries(brood PRIVATE -Wl,--push-state,--no-as-needed ${BROOD_MIMALLOC} -Wl,--pop-state)
endif()

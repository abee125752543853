find_package(GTest REQUIRED)

# brood_tests(NAME [LIBRARY...]): every source under the current folder, as one program and one test.
function(brood_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE brood_test_support ${ARGN} GTest::gtest_main)
  # Under ThreadSanitizer only the Sharing tests run, and they need neither speed nor the program.
  if(NOT BROOD_SANITIZE STREQUAL "thread")
    target_compile_options(test_${name} PRIVATE -O1)  # They take longer to build than to run.
    add_dependencies(test_${name} brood)
  endif()
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

brood_add_subdirectories()

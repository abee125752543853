file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(brood_library STATIC ${sources})
add_library(brood::brood ALIAS brood_library)
set_target_properties(brood_library PROPERTIES EXPORT_NAME brood OUTPUT_NAME brood)
target_compile_features(brood_library PUBLIC cxx_std_20)
target_include_directories(brood_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(brood_library PRIVATE brood_modelling)
# Every other NAME.cpp is the front of the family NAME.
list(FILTER sources EXCLUDE REGEX "/model\\.cpp$")
foreach(source IN LISTS sources)
  get_filename_component(family ${source} NAME_WE)
  target_link_libraries(brood_library PRIVATE brood_family_${family})
endforeach()

# Makes the library ved_<layer> from the sources below the current folder, or from those named.
function(ved_add_layer layer)
  set(sources ${ARGN})
  if(NOT sources)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(ved_${layer} STATIC ${sources})
  target_include_directories(ved_${layer}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_features(ved_${layer} PUBLIC cxx_std_20)
  set_target_properties(ved_${layer} PROPERTIES EXPORT_NAME ${layer})
endfunction()

# Makes the test program <layer>_tests from the sources in the current folder, in its folder
# for this system, and in any others that are named.
function(ved_add_tests layer)
  set(folders . ${ved_system} ${ARGN})
  list(TRANSFORM folders APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE ved_${layer} test_support GTest::gmock_main)
  target_include_directories(${layer}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
  # Optimizing assertion macros takes longer than running them.
  target_compile_options(${layer}_tests PRIVATE -O0)
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${layer} TIMEOUT 600
                                  ENVIRONMENT VED_PROGRAM=${ved_program})
endfunction()

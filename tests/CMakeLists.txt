find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC ved_model)
target_compile_definitions(test_support PRIVATE VED_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                VED_PROGRAM="${PROJECT_BINARY_DIR}/ved")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt bench/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

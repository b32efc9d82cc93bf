add_executable(ved main.cpp)
target_link_libraries(ved PRIVATE ved_cli ved_workbench $<TARGET_NAME_IF_EXISTS:ved_gui>)
target_compile_definitions(ved PRIVATE VED_WINDOW=$<BOOL:${VED_WINDOW}>)
set_target_properties(ved PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Benchmarks link it too, to run as the program does.
add_library(ved_allocation OBJECT allocation.cpp)
target_link_libraries(ved_allocation PUBLIC ved_platform)
target_link_libraries(ved PRIVATE ved_allocation)

if(WIN32)
  enable_language(RC)
  configure_file(windows/ved.rc.in ved.rc)
  target_sources(ved PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/ved.rc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/ved.rc PROPERTIES OBJECT_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/windows/ved.manifest;${PROJECT_SOURCE_DIR}/assets/icon.ico")
  set_target_properties(ved PROPERTIES WIN32_EXECUTABLE ON)
  add_dependencies(ved ved_launcher)
  return()
endif()

add_executable(ved_manual manual.cpp)
target_link_libraries(ved_manual PRIVATE ved_cli)
target_compile_definitions(ved_manual PRIVATE VED_VERSION="${PROJECT_VERSION}"
                                              VED_DOCS="${CMAKE_INSTALL_DOCDIR}/docs")

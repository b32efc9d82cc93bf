file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ved_system}/*.cpp)
ved_add_layer(platform ${sources})
target_link_libraries(ved_platform PUBLIC ved_base)

if(WIN32)
  # Seen as the C library's own, they would be compiled into calls of themselves.
  set_source_files_properties(windows/rounding.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                              COMPILE_OPTIONS -fno-builtin)
  target_link_options(ved_platform INTERFACE LINKER:--undefined=round)

  add_executable(ved_launcher windows/launcher/launcher.cpp)
  target_link_libraries(ved_launcher PRIVATE ved_platform)
  target_include_directories(ved_launcher PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(ved_launcher PROPERTIES OUTPUT_NAME ved SUFFIX .com
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
else()
  # Only its header is needed. The library is loaded on demand.
  find_path(VED_FONTCONFIG_HEADERS fontconfig/fontconfig.h REQUIRED)
  target_include_directories(ved_platform SYSTEM PRIVATE ${VED_FONTCONFIG_HEADERS})
  target_link_libraries(ved_platform PRIVATE ${CMAKE_DL_LIBS})
endif()

ved_add_layer(lua)
target_link_libraries(ved_lua PUBLIC ved_editor)

# Lua must be compiled as C++, or its errors would jump over destructors. Debian has such a build.
set(VED_LUA_SOURCES "" CACHE PATH "The src folder of Lua 5.4, to compile it along with ved")
if(VED_LUA_SOURCES)
  file(GLOB lua_sources ${VED_LUA_SOURCES}/l*.c)
  list(FILTER lua_sources EXCLUDE REGEX "/(luac?|ltests)\\.c$")
  set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX SKIP_UNITY_BUILD_INCLUSION ON
                                                        COMPILE_OPTIONS -w)
  target_sources(ved_lua PRIVATE ${lua_sources})
  target_include_directories(ved_lua SYSTEM PRIVATE ${VED_LUA_SOURCES})
else()
  pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
  target_link_libraries(ved_lua PRIVATE PkgConfig::lua)
endif()

set(library ${PROJECT_SOURCE_DIR}/assets/lua)
ved_embed(ved_lua lua_library_assets ${library}/standard.lua ${library}/ved.lua ${library}/library.d.lua)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/scripts/*.lua)
ved_embed(ved_lua lua_example_assets ${examples})

ved_add_tests(lua)
add_dependencies(lua_tests ved)

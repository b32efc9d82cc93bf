ved_add_tests(geometry)

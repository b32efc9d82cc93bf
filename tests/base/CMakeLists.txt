ved_add_tests(base)

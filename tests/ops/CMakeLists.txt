ved_add_tests(ops)

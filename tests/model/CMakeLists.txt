ved_add_tests(model)

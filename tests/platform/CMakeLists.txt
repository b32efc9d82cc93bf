ved_add_tests(platform)

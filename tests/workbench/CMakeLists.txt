ved_add_tests(workbench)

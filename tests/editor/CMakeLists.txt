ved_add_tests(editor)

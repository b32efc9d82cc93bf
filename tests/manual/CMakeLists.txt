add_test(NAME Manual.ToolPicturesAreUpToDate
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/tool-pictures --check ${ved_program})
set_tests_properties(Manual.ToolPicturesAreUpToDate PROPERTIES LABELS manual TIMEOUT 300)

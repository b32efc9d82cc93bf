if(VED_WINDOW)
  ved_add_tests(gui)
  add_dependencies(gui_tests ved)
endif()

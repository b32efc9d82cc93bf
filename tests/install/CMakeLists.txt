add_test(NAME Install.ServesUsersOutsideTheCheckout
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(Install.ServesUsersOutsideTheCheckout PROPERTIES LABELS install TIMEOUT 600)

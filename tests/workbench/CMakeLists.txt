ved_add_tests(workbench)
gtest_discover_tests(workbench_tests TEST_SUFFIX .NoWaiting DISCOVERY_MODE PRE_TEST
                     DISCOVERY_TIMEOUT 60
                     PROPERTIES LABELS workbench TIMEOUT 600 ENVIRONMENT VED_NO_WAITING=1)

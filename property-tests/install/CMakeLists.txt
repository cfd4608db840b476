add_test(NAME install.SlowProgramAndConsumerWorkFromAPrefix
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

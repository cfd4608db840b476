regretcheck_test(ledger regretcheck_ledger)
add_dependencies(test-ledger regretcheck_cli)

# Coq does the work here, so the sanitizers would only repeat it.
if(NOT REGRETCHECK_SANITIZE)
  add_test(NAME ledger.record COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/record.sh $<TARGET_FILE:regretcheck_cli>
    ${PROJECT_SOURCE_DIR}/proofs-check/formal.json)
  set_tests_properties(ledger.record PROPERTIES PROCESSORS 2 TIMEOUT 3600)
endif()

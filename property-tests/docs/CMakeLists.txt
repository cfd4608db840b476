regretcheck_test(docs regretcheck_support)
add_dependencies(test-docs regretcheck_cli)

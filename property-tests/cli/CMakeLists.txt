regretcheck_test(cli regretcheck_support)
add_dependencies(test-cli regretcheck_cli)

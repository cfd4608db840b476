regretcheck_test(exact regretcheck_exact)

foreach(level 0 3)
  add_executable(enclosures-O${level} enclosures.cpp ${PROJECT_SOURCE_DIR}/src/exact/ball.cpp
    ${PROJECT_SOURCE_DIR}/src/exact/interval.cpp ${PROJECT_SOURCE_DIR}/src/exact/rational.cpp)
  target_compile_options(enclosures-O${level} PRIVATE -O${level})
  target_link_libraries(enclosures-O${level} PRIVATE regretcheck_exact)
  set_target_properties(enclosures-O${level} PROPERTIES UNITY_BUILD ON)
endforeach()
add_test(NAME exact.Interval.DoesNotDependOnTheOptimiser COMMAND
  sh -c "low=$(\"$0\") && high=$(\"$1\") && test -n \"$low\" && test \"$low\" = \"$high\""
  $<TARGET_FILE:enclosures-O0> $<TARGET_FILE:enclosures-O3>)

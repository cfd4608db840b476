# Each reader is run on its seeds, which include every input that has broken it. `./run fuzz` looks for more.
add_library(fuzz_readers OBJECT readers.cpp)
target_link_libraries(fuzz_readers PUBLIC regretcheck)
target_compile_definitions(fuzz_readers PRIVATE BINARY_DIR="${PROJECT_BINARY_DIR}")
regretcheck_test(fuzz fuzz_readers)

if(REGRETCHECK_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(fuzzer $<TARGET_OBJECTS:fuzz_readers>)
  target_link_libraries(fuzzer PRIVATE regretcheck)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

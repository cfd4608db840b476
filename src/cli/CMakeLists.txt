find_package(CLI11 CONFIG REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(regretcheck_cli ${sources})
set_target_properties(regretcheck_cli PROPERTIES OUTPUT_NAME regretcheck)
target_link_libraries(regretcheck_cli PRIVATE regretcheck CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS VERSION="${PROJECT_VERSION}")
regretcheck_precompile(regretcheck_cli)

# Optional. Exact arithmetic makes many small allocations, and this allocator takes a tenth off the prover's time.
find_package(mimalloc CONFIG QUIET)
if(mimalloc_FOUND AND NOT REGRETCHECK_SANITIZE)
  target_link_libraries(regretcheck_cli PRIVATE mimalloc)
endif()

regretcheck_module(sweep USES papers LINKS ${CMAKE_DL_LIBS})

# Optional: the plug-in that ranks.cpp loads under mpirun. Its suffix keeps it out of the module's own sources.
find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_library(regretcheck_mpi MODULE mpi/plugin.cc)
  target_include_directories(regretcheck_mpi PRIVATE ${PROJECT_BINARY_DIR}/include)
  target_compile_definitions(regretcheck_mpi PRIVATE OMPI_SKIP_MPICXX)
  target_link_libraries(regretcheck_mpi PRIVATE MPI::MPI_C)
  set_target_properties(regretcheck_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/regretcheck)
  add_dependencies(regretcheck_sweep regretcheck_mpi)
  install(TARGETS regretcheck_mpi DESTINATION lib/regretcheck)
endif()

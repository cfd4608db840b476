cmake_minimum_required(VERSION 3.22)
project(regretcheck VERSION 0.1.0 LANGUAGES C CXX)

option(REGRETCHECK_TESTS "Build the tests" OFF)
option(REGRETCHECK_BENCH "Build the benchmarks" OFF)
option(REGRETCHECK_PYTHON "Build the Python module" OFF)
set(REGRETCHECK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "" FORCE)
endif()
# One unit a folder makes a first build several times quicker.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(src/cmake/dependencies.cmake)
include(src/cmake/modules.cmake)

# A module uses only those before it.
foreach(folder support exact expr algebra prover coq sim trade combinatorial papers ledger oracle sweep report cli python bench)
  add_subdirectory(src/${folder})
endforeach()

# These only direct work that is done elsewhere, and compile much faster so.
foreach(folder coq ledger sweep report cli)
  target_compile_options(regretcheck_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(src/cmake/install.cmake)
else()
  set_target_properties(regretcheck_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(REGRETCHECK_TESTS)
  enable_testing()
  add_subdirectory(property-tests)
endif()

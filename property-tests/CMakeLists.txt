# Each folder here is one test program, test-FOLDER, linked to the module of the same name. A folder with other
# needs has a CMakeLists.txt of its own. Suites named Slow* are left to `./run check`.
find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(tests_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
add_library(tests_common INTERFACE)
target_link_libraries(tests_common INTERFACE GTest::gmock rapidcheck_gtest fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(tests_common INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tests_common INTERFACE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the library, so optimising them only slows the build.
target_compile_options(tests_common INTERFACE -O0 -fPIE)
target_link_libraries(tests_precompiled PRIVATE tests_common)
target_precompile_headers(tests_precompiled PRIVATE <boost/multiprecision/gmp.hpp> <fmt/format.h> <nlohmann/json.hpp>
  <gmock/gmock.h> <rapidcheck/gtest.h>)
set_target_properties(tests_precompiled PROPERTIES POSITION_INDEPENDENT_CODE OFF)

function(regretcheck_test folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/property-tests/${folder}/*_test.cpp)
  add_executable(test-${folder} ${sources})
  target_link_libraries(test-${folder} PRIVATE tests_common GTest::gmock_main ${ARGN})
  target_precompile_headers(test-${folder} REUSE_FROM tests_precompiled)
  set_target_properties(test-${folder} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  gtest_discover_tests(test-${folder} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  elseif(TARGET regretcheck_${folder})
    regretcheck_test(${folder} regretcheck_${folder})
  endif()
endforeach()

# How a folder of src/ becomes a library.

# Headers are included as "regretcheck/expr/expr.hpp", here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/include/regretcheck SYMBOLIC)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> -fno-semantic-interposition)
if(REGRETCHECK_SANITIZE)
  add_compile_options(-fsanitize=${REGRETCHECK_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${REGRETCHECK_SANITIZE})
endif()

add_library(regretcheck INTERFACE)
add_library(regretcheck::regretcheck ALIAS regretcheck)

# Parsing these headers once halves the build.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(regretcheck_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(regretcheck_precompiled PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(regretcheck_precompiled PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <mutex>
  <optional> <set> <span> <thread> <unordered_map> <unordered_set> <variant> <boost/multiprecision/gmp.hpp>
  <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)

function(regretcheck_precompile target)
  target_precompile_headers(${target} REUSE_FROM regretcheck_precompiled)
  # An executable would get -fPIE, which does not match the precompiled header.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
endfunction()

# regretcheck_module(NAME [USES module...] [LINKS library...]): every .cpp file below the current folder.
function(regretcheck_module name)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  list(TRANSFORM ARG_USES PREPEND regretcheck_)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(regretcheck_${name} STATIC ${sources})
  target_compile_features(regretcheck_${name} PUBLIC cxx_std_20)
  target_include_directories(regretcheck_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  target_link_libraries(regretcheck_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
  regretcheck_precompile(regretcheck_${name})
  target_link_libraries(regretcheck INTERFACE regretcheck_${name})
endfunction()

# regretcheck_embed(TARGET FUNCTION FOLDER GLOB...): builds files into the program, as `regret::FUNCTION()`, which
# returns the `EmbeddedFiles` of support/files.hpp. Their names are relative to FOLDER.
function(regretcheck_embed target function folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${files}" -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

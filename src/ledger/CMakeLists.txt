regretcheck_module(ledger USES coq sim trade combinatorial)

# A paper with no folder of its own keeps its checks beside its ledger: proofs-check/NAME.cpp defines `NAME::checks()`.
file(GLOB beside CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proofs-check/*.cpp)
set(declarations "")
set(tables "")
foreach(paper trade combinatorial ${beside})
  cmake_path(GET paper STEM name)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(APPEND declarations "namespace regret::${name} { const std::vector<Check>& checks(); }\n")
  string(APPEND tables "regret::${name}::checks(), ")
endforeach()
configure_file(checks.cpp.in checks.cpp)
target_sources(regretcheck_ledger PRIVATE ${beside} ${CMAKE_CURRENT_BINARY_DIR}/checks.cpp)

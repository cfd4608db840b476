regretcheck_module(combinatorial USES sim algebra)

# The table of learners has a row for each file of learners/.
file(GLOB learners CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/learners learners/*.cpp)
list(TRANSFORM learners REPLACE "\\.cpp$" "_learner()")
list(JOIN learners ", " learners)
configure_file(learner_kinds.cpp.in learner_kinds.cpp)
target_sources(regretcheck_combinatorial PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/learner_kinds.cpp)

regretcheck_module(coq USES prover)
regretcheck_embed(regretcheck_coq coq_prelude_files ${CMAKE_CURRENT_SOURCE_DIR}/prelude *.v)

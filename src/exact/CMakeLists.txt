regretcheck_module(exact USES support LINKS ${ARB_LIBRARY} ${FLINT_LIBRARY})
target_link_libraries(regretcheck_exact PUBLIC ${MPFR_LIBRARY} ${GMP_LIBRARY})

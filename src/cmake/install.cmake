# `cmake --install`, `find_package(regretcheck)` and the Debian package. The ledgers are built into the library.
include(CMakePackageConfigHelpers)

get_target_property(modules regretcheck INTERFACE_LINK_LIBRARIES)
list(FILTER modules INCLUDE REGEX ^regretcheck_)
install(TARGETS regretcheck ${modules} EXPORT targets ARCHIVE DESTINATION lib/regretcheck INCLUDES DESTINATION include)
install(TARGETS regretcheck_cli DESTINATION bin)
list(TRANSFORM modules REPLACE "^regretcheck_" src/ OUTPUT_VARIABLE folders)
install(DIRECTORY ${folders} DESTINATION include/regretcheck FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY docs/ DESTINATION share/doc/regretcheck PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/regretcheck RENAME copyright)

set(config ${PROJECT_BINARY_DIR}/package/regretcheck-config)
file(CONFIGURE OUTPUT ${config}.cmake @ONLY CONTENT [[
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
]])
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}-version.cmake src/cmake/dependencies.cmake DESTINATION lib/cmake/regretcheck)
install(EXPORT targets NAMESPACE regretcheck:: DESTINATION lib/cmake/regretcheck)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The regretcheck project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks claims about regret by computing")
set(CPACK_PACKAGE_DESCRIPTION "A prover, simulators and an oracle for bilateral trade and combinatorial bandits.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
# dpkg-shlibdeps finds what the program needs. The rest is for linking against the library, and for
# `certify` and `report`.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev" libgmp-dev
  libmpfr-dev "libflint-arb-dev | libflint-dev (>= 3)" libfmt-dev nlohmann-json3-dev libtomlplusplus-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "coq, libcoq-coquelicot, libcoq-interval, gnuplot-nox, libjs-katex")
include(CPack)

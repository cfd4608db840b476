# The libraries that every module stands on. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
# FLINT 3 contains Arb; before that it is a library of its own.
find_library(ARB_LIBRARY NAMES flint-arb arb flint REQUIRED)

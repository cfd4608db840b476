if(NOT REGRETCHECK_PYTHON)
  return()
endif()
find_package(Python 3.10 COMPONENTS Interpreter Development.Module REQUIRED)
find_package(pybind11 CONFIG REQUIRED)

# In the build folder, PYTHONPATH=build/python finds the package.
set(package ${PROJECT_BINARY_DIR}/python/regretcheck)
file(MAKE_DIRECTORY ${package})
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/regretcheck regretcheck/*.py*)
foreach(script ${scripts})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/regretcheck/${script} ${package}/${script} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(regretcheck_python MODULE WITH_SOABI ${sources})
target_link_libraries(regretcheck_python PRIVATE regretcheck pybind11::headers)
target_compile_definitions(regretcheck_python PRIVATE VERSION="${PROJECT_VERSION}")
# The time goes in the library, and pybind11's headers are slow to read and to optimise.
target_compile_options(regretcheck_python PRIVATE -O1)
set_target_properties(regretcheck_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON)
install(TARGETS regretcheck_python DESTINATION regretcheck COMPONENT python EXCLUDE_FROM_ALL)

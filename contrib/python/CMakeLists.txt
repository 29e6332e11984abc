# The Python package, in build/python; under pip, in a wheel together with the library.
if(NOT SKBUILD AND NOT DEFINED Python_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
if(SKBUILD)
  set(needed REQUIRED)
endif()
find_package(Python 3.9 QUIET ${needed} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 CONFIG QUIET ${needed})
endif()
if(NOT pybind11_FOUND)
  message(STATUS "Skipping the Python package, which needs python3-dev and pybind11-dev")
  return()
endif()

set(package ${CMAKE_BINARY_DIR}/python/cran)
file(GLOB sources CONFIGURE_DEPENDS *.cc)
python_add_library(cran-python MODULE WITH_SOABI ${sources})
target_link_libraries(cran-python PRIVATE cran::cran pybind11::headers)
target_include_directories(cran-python PRIVATE ${cran_private_include})
target_compile_options(cran-python PRIVATE -O2)
set_target_properties(
  cran-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden
                         UNITY_BUILD ON)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cran cran/*.py cran/*.pyi cran/py.typed)
foreach(name ${files})
  configure_file(cran/${name} ${package}/${name} COPYONLY)
endforeach()

if(SKBUILD)
  # A wheel holds no links, so the library gets a plain name.
  set_property(TARGET cran PROPERTY VERSION)
  set_property(TARGET cran PROPERTY SOVERSION)
  # A conda environment's own C++ and OpenMP runtimes must win, or its PyTorch cannot load after us.
  set_target_properties(cran-python cran PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..")
  install(TARGETS cran-python cran DESTINATION cran)
elseif(CRAN_TESTS)
  set(script ${cran_root}/contrib/benchmark/python_bridge.py)
  target_compile_definitions(
    cran-benchmark PRIVATE CRAN_PYTHON_BENCHMARK="PYTHONPATH='${CMAKE_BINARY_DIR}/python' '${Python_EXECUTABLE}' '${script}'")
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(
    python PROPERTIES TIMEOUT 900 ENVIRONMENT "PYTHONPATH=${CMAKE_BINARY_DIR}/python;CRAN_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endif()

# One source list for two builds: as contrib/cran in an ns-3 source tree, and stand-alone against
# an installed ns-3.
cmake_minimum_required(VERSION 3.20)

set(cran_root ${CMAKE_CURRENT_SOURCE_DIR})
set(cran_version 0.2.0)
if(NOT COMMAND build_lib)
  if(CMAKE_SOURCE_DIR STREQUAL CMAKE_BINARY_DIR)
    message(FATAL_ERROR "Build in a folder of its own: cmake -S . -B build. "
                        "First remove the CMakeCache.txt and CMakeFiles just made here.")
  endif()
  project(cran VERSION ${cran_version} LANGUAGES CXX)
endif()
include(contrib/cmake/library.cmake)

if(COMMAND build_lib)
  if(cran_missing)
    message(WARNING "Skipping cran, which needs the Debian packages: ${cran_missing}")
    return()
  endif()
  set(cran_test_sources)
  if(ENABLE_TESTS)
    find_package(Boost QUIET COMPONENTS unit_test_framework)
    find_package(Armadillo QUIET)
    if(TARGET Boost::unit_test_framework AND ARMADILLO_FOUND AND "flow-monitor" IN_LIST libs_to_build)
      set(cran_test_sources test/cran-test-suite.cc)
    else()
      message(STATUS "Skipping the tests of cran, which need libboost-test-dev, libarmadillo-dev and flow-monitor")
    endif()
  endif()
  build_lib(
    LIBNAME cran
    SOURCE_FILES ${cran_sources}
    HEADER_FILES ${cran_public_headers}
    LIBRARIES_TO_LINK
      ${libantenna}
      ${libapplications}
      ${libcore}
      ${libinternet}
      ${libmobility}
      ${libnetwork}
      ${libpoint-to-point}
      ${libpropagation}
      ${libspectrum}
      ${libtraffic-control}
      ${cran_private_libraries}
    TEST_SOURCES ${cran_test_sources}
    IGNORE_PCH
  )
  cran_configure_library(${libcran} ${NS3_VER})
  # Up to ns-3.42 the sources belong to a separate object library.
  if(TARGET ${libcran-obj})
    cran_configure_library(${libcran-obj} ${NS3_VER})
  endif()
  if(TARGET ${libcran}-test)
    include(test/suites.cmake)
    cran_add_test_program(${cran_model_suite_files})
    target_link_libraries(cran-tests PRIVATE ${libcran} flow-monitor)
    add_dependencies(${libcran}-test cran-tests)
  endif()
  get_filename_component(cran_public_include ${CMAKE_HEADER_OUTPUT_DIRECTORY} DIRECTORY)
  add_subdirectory(contrib/report)
else()
  include(contrib/cmake/stand-alone.cmake)
endif()

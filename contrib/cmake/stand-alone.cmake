# The build against an installed ns-3.

option(CRAN_TESTS "Build the tests, the benchmark and the fuzzers' harness" OFF)
option(CRAN_PYTHON "Build the Python package, if pybind11 is installed" ON)
option(CRAN_WERROR "Treat warnings as errors" OFF)
option(CRAN_SANITIZE "Use the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
find_package(ns3 QUIET)
if(NOT ns3_FOUND)
  list(APPEND cran_missing libns3-dev)
endif()
if(ns3_FOUND AND ns3_VERSION VERSION_LESS 3.37)
  message(FATAL_ERROR "The installed ns-3 is version ${ns3_VERSION}; cran needs 3.37 or later.")
endif()
if(cran_missing)
  message(FATAL_ERROR "Missing Debian packages: ${cran_missing}. contrib/build installs them.")
endif()
# Up to ns-3.42 the installed targets are named like ns3::libcore, and from 3.43 like ns3::core.
set(cran_ns3 ns3::)
if(TARGET ns3::libcore)
  set(cran_ns3 ns3::lib)
endif()
find_package(Threads REQUIRED)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
endif()

include(GNUInstallDirs)
# ns-3's package does not export the standard that its headers need, and those of 3.37 fail as C++20.
if(ns3_VERSION VERSION_LESS 3.41)
  set(CMAKE_CXX_STANDARD 17)
elseif(ns3_VERSION VERSION_LESS 3.46)
  set(CMAKE_CXX_STANDARD 20)
else()
  set(CMAKE_CXX_STANDARD 23)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
add_compile_options(-Wall -Wextra -Wpedantic -Wno-unused-parameter $<$<BOOL:${CRAN_WERROR}>:-Werror>)
if(CRAN_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  # Checking every pointer in Eigen's templates would make the build half as long again.
  add_compile_options(-fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  add_link_options(-fsanitize=address,undefined)
  # The other checks keep the register tiles in memory, which makes training 200 times slower.
  set_source_files_properties(
    model/numerics/cran-plane.cc model/numerics/cran-complex-plane.cc
    PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=undefined;-fno-sanitize-address-use-after-scope")
endif()

# Scripts include "ns3/NAME.h", as they do in a source tree.
set(cran_public_include ${CMAKE_BINARY_DIR}/include)
set(cran_module_header "#pragma once\n")
foreach(header ${cran_public_headers})
  get_filename_component(name ${header} NAME)
  file(CONFIGURE OUTPUT include/ns3/${name} CONTENT "#include \"${cran_root}/${header}\"\n")
  string(APPEND cran_module_header "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT include/ns3/cran-module.h CONTENT "${cran_module_header}")

function(cran_add_library target)
  add_library(${target} SHARED ${cran_sources})
  cran_configure_library(${target} ${ns3_VERSION})
  # One translation unit for each folder parses Eigen and ns-3 a dozen times, not a hundred.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                                             UNITY_BUILD_UNIQUE_ID CRAN_SOURCE_ID OUTPUT_NAME ns3-cran)
  # A wheel holds no links, so there the library has a plain name.
  if(NOT SKBUILD)
    set_target_properties(${target} PROPERTIES VERSION ${cran_version}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  endif()
  # Each source of a unit needs its own name for its log component. Debian's ns-3 would leave logs out.
  target_compile_definitions(${target} PRIVATE g_log=CRAN_SOURCE_ID NS3_LOG_ENABLE)
  target_compile_features(${target} PUBLIC cxx_std_${CMAKE_CXX_STANDARD})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${cran_public_include}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set(modules antenna applications core internet mobility network point-to-point propagation spectrum traffic-control)
  list(TRANSFORM modules PREPEND ${cran_ns3})
  target_link_libraries(${target} PUBLIC ${modules} PRIVATE ${cran_private_libraries} Threads::Threads)
endfunction()

cran_add_library(cran)
add_library(cran::cran ALIAS cran)

# From version 2.33, glibc looks beside a library for a copy that suits the processor better.
set(cran_levels)
if(CRAN_ARCH STREQUAL any AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(cran_levels x86-64-v3 x86-64-v4)
  target_compile_definitions(cran PRIVATE CRAN_WITH_LEVELS)
else()
  # Those of an earlier configuration would be loaded in this one's place.
  file(REMOVE_RECURSE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps)
endif()
foreach(level ${cran_levels})
  cran_add_library(cran-${level})
  target_compile_options(cran-${level} PRIVATE -march=${level})
  target_compile_definitions(cran-${level} PRIVATE CRAN_WITH_LEVELS)
  set_target_properties(cran-${level} PROPERTIES LIBRARY_OUTPUT_DIRECTORY
                                                 ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/glibc-hwcaps/${level})
endforeach()

if(SKBUILD)
  add_subdirectory(contrib/python)
  return()
endif()
add_subdirectory(examples)
add_subdirectory(contrib/report)
if(CRAN_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(CRAN_TESTS AND NOT CRAN_SANITIZE)
  add_subdirectory(contrib/benchmark)
endif()
# The interpreter cannot load a library that needs the sanitizers.
if(CRAN_PYTHON AND NOT CRAN_SANITIZE)
  add_subdirectory(contrib/python)
endif()
include(contrib/cmake/package.cmake)

# Each file is one Boost.Test suite, named after it: cran-table-test.cc holds cran_table. Those of
# the model need none of the programs, and also run under ns-3's test.py.
file(GLOB_RECURSE cran_suite_files CONFIGURE_DEPENDS ${cran_root}/test/*-test.cc)
set(cran_model_suite_files ${cran_suite_files})
list(FILTER cran_model_suite_files INCLUDE REGEX "/test/model/")

function(cran_name_suite source variable)
  get_filename_component(name ${source} NAME_WE)
  string(REGEX REPLACE "-test$" "" name ${name})
  string(MAKE_C_IDENTIFIER ${name} suite)
  set(${variable} ${suite} PARENT_SCOPE)
endfunction()

# Builds cran-tests from some of the suites, and tells cran-test-suite.cc of it.
function(cran_add_test_program)
  add_executable(cran-tests ${cran_root}/test/main.cc ${cran_root}/test/support.cc ${ARGN})
  set(names)
  foreach(source ${ARGN})
    set(group simulation)
    if(source MATCHES "/test/model/(io|numerics|propagation|beamforming|learning|planning)/")
      set(group numerics)
    elseif(NOT source MATCHES "/test/model/")
      set(group programs)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    cran_name_suite(${source} suite)
    list(APPEND names ${suite})
  endforeach()
  set_source_files_properties(${cran_root}/test/main.cc ${cran_root}/test/support.cc PROPERTIES UNITY_GROUP main)
  set_target_properties(cran-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # The gradient tests use the library's private headers.
  target_compile_options(cran-tests PRIVATE ${cran_numeric_flags} -O1)
  target_compile_definitions(
    cran-tests PRIVATE BOOST_TEST_DYN_LINK CRAN_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                      CRAN_RELEASED="${cran_root}/test/released")
  target_include_directories(cran-tests PRIVATE ${cran_root}/test ${cran_private_include})
  target_link_libraries(cran-tests PRIVATE Boost::unit_test_framework ${ARMADILLO_LIBRARIES})
  list(JOIN names "," names)
  set_source_files_properties(
    ${cran_root}/test/cran-test-suite.cc
    PROPERTIES COMPILE_DEFINITIONS "CRAN_TEST_PROGRAM=\"$<TARGET_FILE:cran-tests>\";CRAN_TEST_SUITES=\"${names}\"")
endfunction()

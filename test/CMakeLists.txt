find_package(Boost REQUIRED COMPONENTS unit_test_framework)
find_package(Armadillo REQUIRED)

include(suites.cmake)
cran_add_test_program(${cran_suite_files})
target_link_libraries(cran-tests PRIVATE cran::cran ${cran_ns3}flow-monitor)
foreach(source ${cran_suite_files})
  cran_name_suite(${source} suite)
  add_test(NAME ${suite} COMMAND cran-tests --run_test=${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 900 ENVIRONMENT BOOST_TEST_COLOR_OUTPUT=no)
endforeach()
if(CRAN_SANITIZE)
  # These are long statistical runs of code that other suites meet too, and take minutes under the sanitizers.
  set_tests_properties(a2g_agreement a2g_network a2g_planning cran_controller cran_effect cran_fairness
                       cran_hard_problems cran_link PROPERTIES DISABLED ON)
endif()
add_executable(cran-picoseconds picoseconds.cc)
target_link_libraries(cran-picoseconds PRIVATE cran::cran)
add_test(NAME picoseconds COMMAND cran-picoseconds)
if(MPI_CXX_FOUND AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(cran-tests PRIVATE CRAN_MPIRUN="${MPIEXEC_EXECUTABLE}")
endif()

# Built only so that the compiler and clang-tidy see them.
add_library(cran-samples OBJECT cran-test-suite.cc ../contrib/fuzz/cran-fuzz.cc ../contrib/downstream/my-compare.cc)
target_include_directories(cran-samples PRIVATE ${cran_private_include})
target_link_libraries(cran-samples PRIVATE cran::cran)

# cran-report shares the module's readers as source, so that it links no ns-3 and the module no
# Armadillo. It needs only the headers of Armadillo and of Boost.Math.
find_path(CRAN_ARMADILLO_INCLUDE armadillo)
if(NOT CRAN_ARMADILLO_INCLUDE)
  message(STATUS "Skipping cran-report, which needs libarmadillo-dev ")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
set(shared core/cran-estimate core/cran-process core/cran-text io/cran-file io/cran-run-columns io/cran-run-table
           io/cran-table-reader io/cran-table-writer plot/cran-gnuplot plot/cran-plot plot/cran-plot-script)
list(TRANSFORM shared REPLACE "(.+)" "${cran_root}/model/\\1.cc")
add_executable(cran-report ${sources} ${shared})
target_compile_definitions(cran-report PRIVATE ARMA_DONT_USE_WRAPPER ARMA_DONT_USE_BLAS ARMA_DONT_USE_LAPACK)
target_include_directories(cran-report PRIVATE ${cran_private_include} ${cran_public_include})
target_include_directories(
  cran-report SYSTEM PRIVATE ${CRAN_ARMADILLO_INCLUDE} ${CRAN_BOOST_INCLUDE} ${CRAN_JSON_INCLUDE})
target_compile_options(cran-report PRIVATE -O1)
set_target_properties(cran-report PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

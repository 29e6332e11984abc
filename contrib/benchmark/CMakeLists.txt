file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(cran-benchmark ${sources})
target_link_libraries(cran-benchmark PRIVATE cran::cran ${cran_ns3}point-to-point ${cran_ns3}lte)
target_include_directories(cran-benchmark PRIVATE ${cran_private_include})
# The plain solver gets the same compiler as the tuned one.
target_compile_options(cran-benchmark PRIVATE ${cran_numeric_flags})
set_target_properties(cran-benchmark PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

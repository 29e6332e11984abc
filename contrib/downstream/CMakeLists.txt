# A project of your own, against an installed cran:
#   cmake -S . -B build && cmake --build build
#   build/my-compare --controllers=wmmse,StrongestUe
cmake_minimum_required(VERSION 3.20)
project(my-compare LANGUAGES CXX)

find_package(cran 0.2 REQUIRED)
add_executable(my-compare my-compare.cc)
target_link_libraries(my-compare PRIVATE cran::cran)

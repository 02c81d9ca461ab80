cmake_minimum_required(VERSION 3.13)
project(forecast C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(NODAL REQUIRED IMPORTED_TARGET nodelib libgnn)

add_executable(sunspots ../../examples/sunspots.c)
target_link_libraries(sunspots PkgConfig::NODAL)

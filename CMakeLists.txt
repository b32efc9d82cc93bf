cmake_minimum_required(VERSION 3.25)
project(ved VERSION 0.6.0 LANGUAGES C CXX
        DESCRIPTION "Editor for flat-shaded polygon objects")

option(VED_WINDOW "Build the editor's window (needs SDL2 and Dear ImGui)" ON)
option(VED_TESTS "Build the tests" OFF)
# File by file, most of the time goes into reading the same headers again.
option(CMAKE_UNITY_BUILD "Compile several sources as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 72 CACHE STRING "Sources in one unit")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds round differently, and results must not depend on the processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off)

# By default, GCC spends about a sixth of its time on collecting garbage in units this large.
# clang-tidy reads the same options, and has no use for this one.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(--param=ggc-min-heapsize=800000 -Wno-unused-command-line-argument)
endif()

# The name of the folders that hold code for this system alone.
set(ved_system posix)
if(WIN32)
  set(ved_system windows)
  include(cmake/windows/options.cmake)
endif()

include(GNUInstallDirs)
include(cmake/layers.cmake)
include(cmake/embed.cmake)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

foreach(layer base platform geometry model ops render io target picture editor lua workbench cli)
  add_subdirectory(src/${layer})
endforeach()
if(VED_WINDOW)
  add_subdirectory(src/gui)
endif()
add_subdirectory(src/program)
if(WIN32)
  include(cmake/windows/install.cmake)
else()
  include(cmake/install.cmake)
endif()

if(VED_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.25)
project(draw LANGUAGES CXX)

find_package(ved REQUIRED)
add_executable(draw draw.cpp)
target_link_libraries(draw PRIVATE ved::core)

# In place of CMakeLists.txt. With -save-temps, the assembler runs as a step of its own.
cmake_minimum_required(VERSION 4.4)
project(user C)

find_package(Adapt REQUIRED)

add_library(second SHARED kernel.c)
target_compile_definitions(second PRIVATE KERNEL=second)
target_link_libraries(second PRIVATE Adapt::Adapt)

add_executable(adapted caller.c kernel.c)
target_compile_definitions(adapted PRIVATE KERNEL=first)
target_compile_options(adapted PRIVATE -save-temps)
target_link_libraries(adapted PRIVATE second Adapt::Adapt)

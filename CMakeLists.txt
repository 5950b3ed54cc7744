cmake_minimum_required(VERSION 3.25)
project(Adapt VERSION 0.1.0 LANGUAGES C CXX)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(ADAPT_WARNINGS -Wall -Wextra -Werror)
add_compile_options(${ADAPT_WARNINGS})
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(cost-model)
add_subdirectory(runtime)
add_subdirectory(pass)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(lit)
  add_subdirectory(test)
endif()

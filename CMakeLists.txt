cmake_minimum_required(VERSION 4.4)
project(Adapt VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "LLVM pass plugin that adapts OpenMP regions and pipelines loops")

include(toolchain.cmake)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Another project's compiler may have warnings that ours lacks.
if(PROJECT_IS_TOP_LEVEL)
  set(ADAPT_WARNINGS -Wall -Wextra -Werror)
endif()
add_compile_options(${ADAPT_WARNINGS})
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(cost-model)
add_subdirectory(cost-model/loop)
add_subdirectory(cost-model/share)
add_subdirectory(runtime)
add_subdirectory(pass)

# All that a user's target has to link with.
add_library(adapt-usage INTERFACE)
add_library(Adapt::Adapt ALIAS adapt-usage)
# Ninja would wait for a library only when it links.
add_custom_target(adapt-plugin-built DEPENDS Adapt)
add_dependencies(adapt-usage adapt-plugin-built)
function(add_usage_flags languages flags)
  string(REPLACE PLUGIN [["$<TARGET_FILE:$<TARGET_NAME:Adapt>>"]] flags ${flags})
  target_compile_options(adapt-usage INTERFACE
    "$<$<COMPILE_LANGUAGE:${languages}>:SHELL:${flags}>")
endfunction()
# A plain -mllvm would reach the assembler too, which refuses it.
add_usage_flags(C,CXX "${ADAPT_CLANG_FLAGS} -Xclang=-mllvm -Xclang=-adapt-runtime=library")
add_usage_flags(Fortran "${ADAPT_FLANG_FLAGS} -mllvm -adapt-runtime=library")
target_link_libraries(adapt-usage INTERFACE adapt-rt)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
  add_subdirectory(packaging)
  enable_testing()
  add_subdirectory(lit)
  add_subdirectory(test)
endif()

cmake_minimum_required(VERSION 4.4)
project(user C)

if(ADAPT_URL)
  include(FetchContent)
  FetchContent_Declare(Adapt GIT_REPOSITORY ${ADAPT_URL} GIT_TAG ${ADAPT_TAG})
  FetchContent_MakeAvailable(Adapt)
else()
  find_package(Adapt 0.1 REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS C)

add_library(second SHARED kernel.c)
target_compile_definitions(second PRIVATE KERNEL=second)
target_link_libraries(second PRIVATE OpenMP::OpenMP_C Adapt::Adapt)

add_executable(adapted caller.c kernel.c)
target_compile_definitions(adapted PRIVATE KERNEL=first)
target_link_libraries(adapted PRIVATE second OpenMP::OpenMP_C Adapt::Adapt)

# What is timed must be code as LLVM's own clang compiles a user's program, whatever compiles the
# rest. Aligned loops keep the two versions of each from differing by luck.
set(flags -std=c23 -O2 -fPIC -fopenmp -falign-loops=64 -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR})
foreach(name IN ITEMS loops operations team)
  add_custom_command(OUTPUT ${name}.o
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang ${flags} ${ADAPT_WARNINGS} -c -MD -MF ${name}.d
            -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.o ${CMAKE_CURRENT_SOURCE_DIR}/${name}.c
    DEPENDS ${name}.c
    DEPFILE ${name}.d
    VERBATIM)
endforeach()

find_library(ADAPT_LIBOMP omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)

add_library(adapt-calibration STATIC loops.o statistics.c team_sizes.c)
target_link_libraries(adapt-calibration PUBLIC adapt-cost-model ${ADAPT_LIBOMP} m)

add_executable(adapt-calibrate
  kept_fields.c machine_file.c main.c operations.o progress.c scatter.c summary.c team.o timing.c
  ../command.c ../output.c
  ../../runtime/atomic_file.c ../../runtime/cgroup.c ../../runtime/cores.c ../../runtime/counter.c
  ../../runtime/text.c)
target_link_libraries(adapt-calibrate PRIVATE
  adapt-calibration adapt-ledger adapt-allocators adapt-reading ${CMAKE_DL_LIBS})
target_compile_definitions(adapt-calibrate PRIVATE ADAPT_VERSION="${PROJECT_VERSION}")
set_target_properties(adapt-calibrate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_sources(adapt PRIVATE launch.c)
add_dependencies(adapt adapt-calibrate)

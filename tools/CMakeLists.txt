add_compile_definitions(_GNU_SOURCE)

find_package(PkgConfig REQUIRED)
pkg_check_modules(READING REQUIRED IMPORTED_TARGET glib-2.0>=2.72 yajl>=2.1 yaml-0.1)
add_library(adapt-reading STATIC source.c)
target_link_libraries(adapt-reading PUBLIC PkgConfig::READING)

add_library(adapt-plot STATIC plot.c)
target_link_libraries(adapt-plot PRIVATE m)

add_library(adapt-alloc-simulator STATIC alloc/experiment.c alloc/hypercube.c alloc/workload.c)
target_link_libraries(adapt-alloc-simulator PUBLIC adapt-allocators m)

add_library(adapt-policy-simulator STATIC
  offload/replay.c offload/workload.c policy/machine.c policy/replay.c policy/trace.c ../runtime/site.c)
target_link_libraries(adapt-policy-simulator PUBLIC adapt-cost-model m)

add_library(adapt-ledger STATIC ../runtime/ledger.c ../runtime/proc.c)

add_executable(adapt
  main.c command.c output.c replay_options.c simulate.c simulate_alloc.c simulate_offload.c
  simulate_policy.c top.c alloc/figures.c)
target_link_libraries(adapt PRIVATE
  adapt-alloc-simulator adapt-ledger adapt-plot adapt-policy-simulator adapt-report)
target_compile_definitions(adapt PRIVATE ADAPT_VERSION="${PROJECT_VERSION}")
set_target_properties(adapt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(calibrate)
add_subdirectory(report)

add_library(adapt-passes STATIC
  Arithmetic.cpp
  MachineFile.cpp
  ObjectText.cpp
  Plugin.cpp
  Runtime.cpp
  SourceNames.cpp
  omp/AnalysisCopy.cpp
  omp/ChunkedLoops.cpp
  omp/Clauses.cpp
  omp/Clones.cpp
  omp/Description.cpp
  omp/Dispatch.cpp
  omp/Effects.cpp
  omp/EntryValues.cpp
  omp/FoldedCalls.cpp
  omp/KnownCalls.cpp
  omp/LocalEffects.cpp
  omp/Locking.cpp
  omp/LoopAlignment.cpp
  omp/Lowering.cpp
  omp/Obstacle.cpp
  omp/OmpPass.cpp
  omp/Partition.cpp
  omp/Polling.cpp
  omp/PrivateMemory.cpp
  omp/Reductions.cpp
  omp/Regions.cpp
  omp/Splitting.cpp
  omp/SummaryTable.cpp
  omp/WorkEstimate.cpp
  omp/Yielding.cpp
  omp/Zones.cpp)
add_subdirectory(ahead)
add_subdirectory(offload)
add_subdirectory(pipeline)
target_include_directories(adapt-passes SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
# objcopy cannot read what another project's LTO would make.
target_compile_options(adapt-passes PRIVATE -fno-exceptions -fno-lto)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS ADAPT_VERSION="${PROJECT_VERSION}")

# HostCheck.cpp says why.
set(weakened ${CMAKE_CURRENT_BINARY_DIR}/weakened.a)
add_custom_command(OUTPUT ${weakened}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard --weaken-symbol=*llvm* --weaken-symbol=LLVM*
          $<TARGET_FILE:adapt-passes> ${weakened}
  DEPENDS adapt-passes
  VERBATIM)
add_library(Adapt MODULE HostCheck.cpp embedded.c ${weakened})
target_include_directories(Adapt SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(Adapt PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,${weakened}> adapt-scheduler adapt-cost-model ${CMAKE_DL_LIBS})

set(runtime ${PROJECT_BINARY_DIR}/runtime)
add_dependencies(Adapt adapt-rt)
set_source_files_properties(embedded.c PROPERTIES
  COMPILE_DEFINITIONS ADAPT_VERSION="${ADAPT_RUNTIME_VERSION}"
  COMPILE_OPTIONS --embed-dir=${runtime}
  OBJECT_DEPENDS "${runtime}/loops.o;${runtime}/regions.o")

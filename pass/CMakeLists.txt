add_library(Adapt MODULE
  Arithmetic.cpp
  MachineFile.cpp
  ObjectText.cpp
  Plugin.cpp
  Runtime.cpp
  SourceNames.cpp
  embedded.c
  omp/AnalysisCopy.cpp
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
target_include_directories(Adapt SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(Adapt PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_libraries(Adapt PRIVATE adapt-cost-model)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS ADAPT_VERSION="${PROJECT_VERSION}")

set(runtime ${PROJECT_BINARY_DIR}/runtime)
add_dependencies(Adapt adapt-rt)
set_source_files_properties(embedded.c PROPERTIES
  COMPILE_DEFINITIONS RUNTIME_FOLDER="${runtime}"
  OBJECT_DEPENDS "${runtime}/loops.o;${runtime}/regions.o")

target_link_libraries(Adapt PRIVATE adapt-scheduler)
target_sources(Adapt PRIVATE
  Addresses.cpp
  Body.cpp
  Eligibility.cpp
  Expansion.cpp
  Graph.cpp
  Machine.cpp
  MachineFile.cpp
  Memory.cpp
  Nodes.cpp
  Original.cpp
  Pinning.cpp
  PipelinePass.cpp
  Planner.cpp
  Probe.cpp
  Remarks.cpp
  SelectionReader.cpp
  Versioning.cpp)

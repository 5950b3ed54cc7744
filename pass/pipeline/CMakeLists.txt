target_sources(adapt-passes PRIVATE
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

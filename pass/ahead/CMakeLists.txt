target_sources(Adapt PRIVATE
  AheadPass.cpp
  Chunks.cpp
  Prefetches.cpp
  Refusal.cpp
  Slices.cpp
  SparseRows.cpp
  Targets.cpp)

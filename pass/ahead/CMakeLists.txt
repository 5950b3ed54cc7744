target_sources(adapt-passes PRIVATE
  AheadPass.cpp
  Chunks.cpp
  Prefetches.cpp
  Refusal.cpp
  Slices.cpp
  SparseRows.cpp
  Targets.cpp)

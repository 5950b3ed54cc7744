target_sources(adapt-passes PRIVATE
  DeviceCode.cpp
  Digest.cpp
  Hazards.cpp
  HostVersion.cpp
  Launch.cpp
  OffloadPass.cpp
  PlainCopy.cpp
  Remarks.cpp
  Scaffolding.cpp)

target_sources(Adapt PRIVATE
  PipelinePass.cpp)

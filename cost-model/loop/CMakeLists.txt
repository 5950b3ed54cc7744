add_library(adapt-scheduler STATIC
  choice.c graph.c issue.c kernel.c modulo.c ordering.c pressure.c score.c stages.c)

add_library(adapt-cost-model STATIC effects.c grouping.c partition.c site.c team_size.c window.c work.c)
target_sources(adapt-cost-model PRIVATE ahead.c trial.c)

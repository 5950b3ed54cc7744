add_library(adapt-cost-model STATIC crowding.c effects.c partition.c site.c team_size.c work.c)
target_sources(adapt-cost-model PRIVATE ahead.c trial.c)

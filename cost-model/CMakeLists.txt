add_library(adapt-cost-model STATIC crowding.c effects.c partition.c site.c team_size.c work.c)

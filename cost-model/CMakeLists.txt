add_library(adapt-cost-model STATIC effects.c partition.c site.c team_size.c work.c)

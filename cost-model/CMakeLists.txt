add_library(adapt-cost-model STATIC effects.c site.c work.c)

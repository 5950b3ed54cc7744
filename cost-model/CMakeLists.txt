add_library(adapt-cost-model STATIC
  advice.c ahead.c calibration.c effects.c fit.c forecast.c grouping.c hazard.c offload.c
  offload_forecast.c partition.c policy.c published.c site.c team_size.c trial.c window.c work.c)

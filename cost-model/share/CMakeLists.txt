add_library(adapt-allocators STATIC claims.c fold_or_wait.c load.c stance.c subcube.c)

add_library(adapt-allocators STATIC fold_or_wait.c subcube.c)

#include "cases.h"

#include <dlfcn.h>

// OFFLOAD: HostOrDevice, on the device already
static long kept_by_unloaded_code(int *a, int *b, int n) {
  int *data = malloc(sizeof *data);
  void *library = dlopen("./keeper.so", RTLD_NOW);
  *data = 1;
  ((void (*)(int *, int))dlsym(library, "keep"))(data, 1);
  dlclose(library);
  *data = 2;
#pragma omp target map(to : data[0 : 1]) map(b[0 : n])
  b[0] = data[0];
  free(data);
  return 0;
}

MAIN(CASE(kept_by_unloaded_code))

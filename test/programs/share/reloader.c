// Fails if loading, running and unloading ./worker.so takes ever more memory.
#include <dlfcn.h>
#include <stdio.h>

static long mapped_pages(void) {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  fscanf(file, "%ld", &pages);
  fclose(file);
  return pages;
}

int main(void) {
  long settled = 0;
  for (int round = 0; round < 40; round++) {
    void *library = dlopen("./worker.so", RTLD_NOW);
    int (*work)(int, char **) = dlsym(library, "work_a_while");
    work(3, (char *[]){"worker", "fixed", "3"});
    dlclose(library);
    settled = round == 9 ? mapped_pages() : settled;
  }
  return mapped_pages() > settled + 256;
}

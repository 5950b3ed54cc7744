// Loads and unloads each library that it is given, twice.
#include <dlfcn.h>
#include <stdio.h>

unsigned first(int n);

int main(int argc, char **argv) {
  for (int i = 0; i < 2 * (argc - 1); i++) {
    void *library = dlopen(argv[1 + i / 2], RTLD_NOW);
    unsigned (*second)(int) = (unsigned (*)(int))dlsym(library, "second");
    printf("%u\n", second(i * 5000));
    dlclose(library);
    printf("%u\n", first(i * 5000));
  }
}

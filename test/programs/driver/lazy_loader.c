// Calls `second` in a library whose other functions need not resolve.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  void *library = dlopen(argv[1], RTLD_LAZY);
  if (!library)
    return puts(dlerror());
  printf("%u\n", ((unsigned (*)(int))dlsym(library, "second"))(5));
}

// Starts as one user and does its work as another. Run by root.
#include "../share/work.h"

#include <unistd.h>

static int count(void) {
  static int rounds;
  return rounds++ < 200;
}

static void become(const char *user) {
  if (seteuid(0) || seteuid(atoi(user)))
    abort();
}

int main(int argc, char **argv) {
  become(argv[1]);
#pragma omp parallel for
  for (int i = 0; i < argc; i++)
    cells[i] = i;
  become(argv[2]);
  fixed_regions(count);
  // libomp has a file of its own to remove.
  become(argv[1]);
}

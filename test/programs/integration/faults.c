// Misuses kernel.c in the way that its argument names.
#include <stdlib.h>
#include <string.h>

unsigned first_resizable(unsigned *a, int n);
void first_foldable(unsigned *a, unsigned *b, int n);

int main(int argc, char **argv) {
  unsigned *a = calloc(100, sizeof *a);
  if (!strcmp(argv[1], "overflow"))
    first_resizable(a, 101);
  else if (!strcmp(argv[1], "misaligned"))
    first_resizable((unsigned *)((char *)a + 1), 9);
  else
    first_foldable(a, a, 100);
  free(a);
}

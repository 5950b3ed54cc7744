// Compiled once for each name, like driver/kernel.c, but without OpenMP.
static unsigned table[1 << 18], order[20000];

// The runtime calls libc's function of this name.
__attribute__((noinline)) static unsigned stat(unsigned i) {
  return i * 40503 % (1 << 18);
}

unsigned KERNEL(int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    table[order[i] = stat(i)] = i;
  for (int i = 0; i < n; i++)
    sum = sum * 3 + table[order[i]];
  return sum;
}

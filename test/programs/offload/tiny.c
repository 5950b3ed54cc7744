// Prints the number of threads after some tiny regions.
#include <stdio.h>

int main(int argc, char **argv) {
  int data[16] = {0}, n = 15 + argc, threads = 0;
  for (int round = 0; round < 100; round++) {
#pragma omp target teams distribute parallel for map(data[0 : n])
    for (int i = 0; i < n; i++)
      data[i]++;
#pragma omp target teams distribute map(data[0 : n])
    for (int i = 0; i < n; i++)
      data[i]++;
#pragma omp target parallel for map(data[0 : n])
    for (int i = 0; i < n; i++)
      data[i]++;
  }
  char line[256];
  FILE *status = fopen("/proc/self/status", "r");
  if (!status)
    return 1;
  while (!threads && fgets(line, sizeof line, status))
    sscanf(line, "Threads: %d", &threads);
  fclose(status);
  printf("%d %d\n", data[15], threads);
  return 0;
}

// Compiled once for each name, to make the files of a larger program.
unsigned KERNEL(int n) {
  unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += i * i % 7;
  return sum;
}

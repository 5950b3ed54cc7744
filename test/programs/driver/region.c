// A region whose class depends on what `callee` turns out to be. Its loop gives
// each of three threads as many calls as the others.
unsigned callee(unsigned x);

unsigned second(int n) {
  unsigned sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 12; i++)
    sum += callee(i + n) * i;
  return sum;
}

// Each operator, at several widths, merges with the original value once.
#include "checksum.h"
#include <math.h>

int main(void) {
  for (int n = 0; n <= opaque(N); n += 3) {
    unsigned sum = 5, product = 3, all = ~8u, any = 64, odd = 1;
    int low = 9, high = -9, every = 7, some = 0, found = 0;
    unsigned char narrow = 200;
    short least = 4;
    _Bool flag = 0;
    double peak = 0.5;
// CLASS: resizable
#pragma omp parallel for reduction(+ : sum) reduction(* : product)             \
    reduction(^ : odd)
    for (int i = 0; i < n; i++)
      sum -= i, product *= 2 * i + 1, odd ^= i * i;
// CLASS: resizable
#pragma omp parallel for reduction(& : all) reduction(| : any) schedule(dynamic)
    for (int i = 0; i < n; i++)
      all &= ~(1u << i % 20), any |= i;
// CLASS: resizable
#pragma omp parallel for reduction(min : low) reduction(max : high)            \
    schedule(static, 2)
    for (int i = 0; i < n; i++) {
      int value = i * 17 % 23 - 11;
      if (value < low)
        low = value;
      high = value > high ? value : high;
    }
// CLASS: resizable
#pragma omp parallel for reduction(&& : every) reduction(|| : some)
    for (int i = 0; i < n; i++)
      every = every && i != 20, some = some || i == 11;
// CLASS: resizable
#pragma omp parallel for reduction(| : found)
    for (int i = 0; i < n; i++)
      if (i == 14)
        found = 1;
// CLASS: resizable
#pragma omp parallel for reduction(+ : narrow)
    for (int i = 0; i < n; i++)
      narrow += i * 9;
// CLASS: resizable
#pragma omp parallel for reduction(min : least)
    for (int i = 0; i < n; i++)
      if ((short)(9 - i) < least)
        least = 9 - i;
// CLASS: resizable
#pragma omp parallel for reduction(|| : flag)
    for (int i = 0; i < n; i++)
      flag = flag || i == 30;
// CLASS: resizable
#pragma omp parallel for reduction(max : peak)
    for (int i = 0; i < n; i++)
      peak = fmax(peak, fabs(i * 0.3 - 4));
// clang 19 does not make a section of a global array private.
#if __clang_major__ > 19
#define bins out
#else
    unsigned *bins = out;
#endif
// CLASS: resizable
#pragma omp parallel for reduction(+ : bins[ : 8])
    for (int i = 0; i < n; i++)
      bins[i * i % 8] += i;
// CLASS: resizable
#pragma omp parallel for collapse(2) reduction(+ : sum)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < 3; j++)
        for (int k = 0; k < i; k++)
          if (k % 3 == j)
            sum += k;
    printf("%u %u %u %u %u %d %d %d %d %d %d %d %d %a ", sum, product, all, any,
           odd, low, high, every, some, found, narrow, least, flag, peak);
    show("bins");
  }
}

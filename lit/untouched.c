// With -adapt-omp=off, or with no region, the object is the stock one.
// RUN: %stock -c %s -o %t.stock.o
// RUN: %adapt -mllvm -adapt-omp=off -c %s -o %t.o
// RUN: cmp %t.stock.o %t.o
// RUN: %stock %t.o -o %t && %compare
// RUN: %adapt -c %s -o %t.o
// RUN: not cmp %t.stock.o %t.o
// RUN: %stock -DNO_REGION -g -c %s -o %t.stock.o
// RUN: %adapt -DNO_REGION -g -c %s -o %t.o
// RUN: cmp %t.stock.o %t.o
#include <stdio.h>

int main(void) {
  int squares[9];
#ifndef NO_REGION
#pragma omp parallel for
#endif
  for (int i = 0; i < 9; i++)
    squares[i] = i * i;
  printf("%d\n", squares[8]);
}

// The estimate has an n for each count known on entry, and a ? for the others.
// RUN: %adapt -Rpass=adapt -fno-caret-diagnostics %s -o %t 2>&1 \
// RUN:   | FileCheck %s
// RUN: %compare
#include <stdio.h>

struct grid {
  int rows, columns;
  double *cells;
};

int size = 6;

__attribute__((noinline)) static void halve(double *row, int n) {
  for (int j = 0; j < n; j++)
    row[j] /= 2;
}

void flat(double *a, int n) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*[[#]] at
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] += i;
}

void constant(double *a) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] at
#pragma omp parallel for
  for (int i = 0; i < 36; i++)
    a[i] += i;
}

void global(double *a) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*[[#]] at
#pragma omp parallel for schedule(guided)
  for (int i = 0; i < size; i++)
    a[i] += i;
}

void strided(double *a, int n, int step) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*[[#]] at
#pragma omp parallel for schedule(static, 2)
  for (int i = n; i > 0; i -= step)
    a[i] += i;
}

void triangle(double *a, int n) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*([[#]] + n*[[#]]) at
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i * n + j] += j;
}

void fields(struct grid *g) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*([[#]] + n*[[#]]) at
#pragma omp parallel for
  for (int i = 0; i < g->rows; i++)
    for (int j = 0; j < g->columns; j++)
      g->cells[i * g->columns + j] += j;
}

void callee(double *a, int n) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*([[#]] + n*[[#]]) at
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    halve(a + i * n, n);
}

void search(double *a, int n) {
  // CHECK: work.c:[[@LINE+1]]:{{.*}} work is [[#]] + n*([[#]] + ?*[[#]]) at
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    while (a[i] > 1)
      a[i] /= 3;
}

int main(void) {
  double a[36] = {0};
  flat(a, 6);
  constant(a);
  global(a);
  strided(a, 6, 2);
  triangle(a, 6);
  fields(&(struct grid){6, 6, a});
  callee(a, 6);
  search(a, 6);
  for (int i = 0; i < 36; i++)
    printf("%a\n", a[i]);
}

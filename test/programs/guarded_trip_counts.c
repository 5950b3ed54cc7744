// The work estimate reads trip counts before the region runs. It must not read
// or divide where the program would not.
#include "checksum.h"
#include <limits.h>
#include <sys/mman.h>

struct list {
  int length;
  struct list *next;
};

#define KEEP __attribute__((noinline))
#define REPEAT(count)                                                          \
  for (int k = 0; k < (count); k++)                                            \
  out[i] = out[i] * 3 + k

KEEP void behind_flag(int n, int valid, const struct list *list) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (valid)
      REPEAT(list->next->length);
}

KEEP void behind_null_test(int n, const struct list *list) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    REPEAT(list && list->next ? list->next->length : 2);
}

KEEP void behind_data(int n, const char *wanted, const int *count) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (wanted[i])
      REPEAT(*count);
}

KEEP void behind_search(int n, const char *wanted, const int *count) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n && wanted[j]; j++)
      REPEAT(*count);
}

KEEP void rows(int n, const int *start) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    REPEAT(start[i + 1] - start[i]);
}

KEEP void quotient(int n, int total, int parts) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (parts != 0 && parts != -1)
      REPEAT(total / parts + total % parts);
}

KEEP void set_inside(int n, struct list **slot, struct list *list) {
// CLASS: resizable
#pragma omp parallel
  {
#pragma omp single
    *slot = list;
#pragma omp for
    for (int i = 0; i < n; i++)
      REPEAT((*slot)->length);
  }
}

KEEP static void check(const int *count) {
  if (!count)
    exit(3);
}

KEEP void after_exit(int n, const int *count) {
// CLASS: resizable
#pragma omp parallel
#pragma omp single
  {
    check(count);
    for (int i = 0; i < n; i++)
      REPEAT(*count);
  }
}

int main(void) {
  void *unreadable =
      mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  struct list tail = {3, NULL}, head = {2, &tail}, *slot = unreadable;
  char none[N] = {0};
  behind_flag(N, 0, unreadable);
  behind_flag(0, 1, unreadable);
  behind_flag(N, 1, &head);
  behind_null_test(N, NULL);
  behind_null_test(N, &tail);
  behind_null_test(0, unreadable);
  behind_data(N, none, unreadable);
  behind_search(N, none, unreadable);
  rows(0, unreadable);
  rows(2, (int[]){0, 2, 5});
  quotient(N, 7, 0);
  quotient(N, INT_MIN, -1);
  quotient(N, 7, 2);
  set_inside(N, &slot, &head);
  show("guards");
  after_exit(N, NULL);
}

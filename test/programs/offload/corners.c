// Regions that may move only with care.
#include "cases.h"

static void count(int *b, int n) {
#pragma omp target map(b[0 : n])
  {
#pragma omp critical
    b[0]++;
  }
}

static long chunks_of_one(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for schedule(static, 1)           \
    map(b[0 : n])
  EACH b[i]++;
  return 0;
}

static long chunks_of_one_without_target(int *a, int *b, int n) {
#pragma omp teams distribute parallel for schedule(static, 1)
  EACH b[i]++;
  return 0;
}

static long one_team(int *a, int *b, int n) {
#pragma omp target teams distribute num_teams(1) map(b[0 : n])
  for (int i = 1; i < n; i++)
    b[i] += b[i - 1];
  return 0;
}

static long one_chain_per_team(int *a, int *b, int n) {
#pragma omp target teams distribute num_teams(2) dist_schedule(static, 1) map(b[0 : n])
  for (int i = 2; i < n; i++)
    b[i] += b[i - 2];
  return 0;
}

static long one_thread(int *a, int *b, int n) {
#pragma omp target teams distribute parallel for num_teams(1) thread_limit(1)  \
    map(b[0 : n])
  for (int i = 1; i < n; i++)
    b[i] += b[i - 1];
  return 0;
}

static long critical_inside_critical(int *a, int *b, int n) {
#pragma omp critical
  count(b, n);
  return 0;
}

static long part_of_small_array(int *a, int *b, int n) {
  int local[2] = {0, 0};
#pragma omp target data map(to : local[1 : 1])
  {
    local[1] = 1;
#pragma omp target map(b[0 : n])
    b[0] = local[1];
  }
  return 0;
}

static long member_of_small_struct(int *a, int *b, int n) {
  struct {
    int x, y;
  } local = {0, 0};
#pragma omp target data map(to : local.y)
  {
    local.y = 1;
#pragma omp target map(b[0 : n])
    b[0] = local.y;
  }
  return 0;
}

MAIN(CASE(one_chain_per_team), CASE(member_of_small_struct), CASE(chunks_of_one),
     CASE(chunks_of_one_without_target), CASE(one_team), CASE(one_thread),
     CASE(critical_inside_critical), CASE(part_of_small_array))

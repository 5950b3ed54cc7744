// The construction of thresholds, and the other arithmetic of `adapt
// calibrate`.
#include "cost-model/fit.h"
#include "test/cases.h"
#include "tools/calibrate/statistics.h"
#include "tools/calibrate/team_sizes.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

#define FITS(low, high, ...)                                                   \
  do {                                                                         \
    struct adapt_point points[] = {__VA_ARGS__};                               \
    CHECK(fits(points, LENGTH(points), low, high));                            \
  } while (0)

// In a random order, which must not matter.
static bool fits(struct adapt_point *points, size_t count, uint64_t low,
                 uint64_t high) {
  for (size_t i = 1; i < count; i++) {
    struct adapt_point own = points[i], *other = &points[below(i + 1)];
    points[i] = *other;
    *other = own;
  }
  struct adapt_thresholds found = adapt_fit_thresholds(points, count);
  return found.low == low && found.high == high;
}

static void test_thresholds_follow_the_construction(void) {
  // Low: the line through (100, 0.1) and (900, 0.9) reaches 1 at 1000. The mean
  // is 1.5. High: the line through (100, 0.1) and (4100, 2.1) reaches 1 at 1900
  // and 1.5 at 2900.
  FITS(1000, 2400, {100, 0.1}, {500, 0.7}, {900, 0.9}, {2000, 1.4}, {4100, 2.1},
       {9000, 3.8});
  // Both lines go through (1000, 2), and the mean is 1.5.
  FITS(500, 625, {0, 0}, {1000, 2}, {5000, 2.5});
}

static void test_the_bounds_are_at_least_and_above(void) {
  // 0.8 is enough for the low line. The mean of 1.2 is not for the high one,
  // which reaches 1.1 at 5500.
  FITS(500, 5500, {0, 0}, {400, 0.8}, {2000, 1.2}, {14000, 2.8});
}

static void test_slow_large_loops_move_only_the_mean(void) {
  // The mean is 0.75, so the high line alone would give 438.
  FITS(500, 500, {0, 0}, {1000, 2}, {5000, 0.5}, {9000, 0.5});
}

static void test_a_team_that_never_pays_gets_the_most_work(void) {
  FITS(7000, 7000, {10, 0.1}, {7000, 0.2}, {300, 0.7});
  FITS(300, 300, {10, 0.5}, {300, 0.5});
  FITS(40, 40, {40, 0.3});
}

static void test_a_team_that_always_pays_gets_the_least_work(void) {
  FITS(10, 10, {10, 3}, {300, 2}, {700, 1.5});
  FITS(40, 40, {40, 2});
  // The mean is 2, and the high line reaches 1.5 at 30.
  FITS(10, 30, {10, 1}, {90, 3});
}

static void test_thresholds_stay_in_range(void) {
  FITS(1, 1, {0, 2});
  FITS(1ULL << 53, 1ULL << 53, {1, 0.1}, {1e300, 0.9});
  struct adapt_point points[20];
  size_t count = 1 + below(LENGTH(points));
  for (size_t i = 0; i < count; i++)
    points[i] = (struct adapt_point){(double)below(4) * 100, below(9) / 4.0};
  struct adapt_thresholds found = adapt_fit_thresholds(points, count);
  CHECK(found.low >= 1 && found.high >= found.low && found.high < 10000);
}

static void test_quartile_ignores_a_disturbed_majority(void) {
  struct adapt_series series = {0};
  CHECK(adapt_lower_quartile(&series) == 0);
  for (int i = 0; i < 30; i++)
    adapt_extend(&series, i == 7 ? 1 : i % 3 ? 1000 + (double)below(9000) : 50);
  CHECK(adapt_lower_quartile(&series) == 50);
}

static void test_one_lucky_point_is_removed(void) {
  double values[] = {1, 2, 3, 4, 5, 6, 7, 8};
  adapt_remove_spikes(values, 0);
  adapt_remove_spikes(values, LENGTH(values));
  for (size_t i = 0; i < LENGTH(values); i++)
    CHECK(values[i] == i + 1);
  size_t lucky = below(LENGTH(values) - 2);
  values[lucky] = 100;
  adapt_remove_spikes(values, LENGTH(values));
  for (size_t i = 0; i < LENGTH(values); i++)
    CHECK(values[i] >= i + 1 && values[i] <= i + 2);
}

static void test_team_sizes_thin_out(void) {
  static const uint32_t ladder[] = {2,  3,  4,  5,  6,  7, 8,
                                    12, 16, 24, 32, 48, 56};
  struct adapt_team_sizes sizes = adapt_usual_team_sizes(56);
  CHECK(sizes.count == LENGTH(ladder));
  CHECK(memcmp(sizes.threads, ladder, sizeof ladder) == 0);
  CHECK(adapt_usual_team_sizes(1).count == 0);
  CHECK(adapt_usual_team_sizes(2).count == 1);
  CHECK(adapt_usual_team_sizes(256).count == 17);
}

static void test_team_sizes_end_with_all_cores(void) {
  uint32_t cores = 2 + (uint32_t)below(1 << seed % 24);
  struct adapt_team_sizes sizes = adapt_usual_team_sizes(cores);
  CHECK(sizes.count <= ADAPT_MOST_TEAMS);
  CHECK(sizes.threads[0] == 2 && sizes.threads[sizes.count - 1] == cores);
  for (uint32_t i = 1; i < sizes.count; i++)
    CHECK(sizes.threads[i - 1] < sizes.threads[i]);
}

static void reset(void) {}

int main(int argc, char **argv) {
  static const struct test_case tests[] = {
      TEST(thresholds_follow_the_construction),
      TEST(the_bounds_are_at_least_and_above),
      TEST(slow_large_loops_move_only_the_mean),
      TEST(a_team_that_never_pays_gets_the_most_work),
      TEST(a_team_that_always_pays_gets_the_least_work),
      TEST(thresholds_stay_in_range),
      TEST(quartile_ignores_a_disturbed_majority),
      TEST(one_lucky_point_is_removed),
      TEST(team_sizes_thin_out),
      TEST(team_sizes_end_with_all_cores),
  };
  return run_case(argc, argv, tests, LENGTH(tests), reset);
}

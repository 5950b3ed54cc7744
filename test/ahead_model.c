// Runs cost-model/ahead.h against simulated loops with noisy clocks.
#include "cost-model/ahead.h"
#include "test/cases.h"

// Picoseconds per iteration.
struct loop {
  uint64_t plain, ahead; // `ahead` at the best distance
  unsigned best;
  unsigned entry; // iterations
};

static struct adapt_ahead_band band;
static struct adapt_ahead_plan plan;

static void reset(void) {
  band = (struct adapt_ahead_band){0};
  plan = adapt_ahead_plan(&band);
}

// Each step away from the best distance costs a fifth more.
static uint64_t cost(struct loop loop, unsigned distance) {
  if (!distance)
    return loop.plain;
  int steps = abs(__builtin_ctz(distance) - __builtin_ctz(loop.best));
  return loop.ahead + loop.ahead * (unsigned)steps / 5;
}

// Within 4%, but with an interrupt every 400 us and a lost time slice every
// 8 ms.
static uint64_t noisy(uint64_t ns) {
  return ns * (96 + below(9)) / 100 + (below(400000) < ns ? 20000 : 0) +
         (below(8000000) < ns ? 4000000 : 0);
}

// Returns the time over that of the best version, in thousandths.
static uint64_t run(struct loop loop, uint64_t milliseconds) {
  enum { CLOCK_PS = 60000 };
  uint64_t best = adapt_least(loop.plain, loop.ahead), done = 0, ps = 0;
  while (done * best < milliseconds * 1000000000) {
    uint64_t each = cost(loop, plan.distance);
    uint32_t timed = (uint32_t)adapt_least(plan.sample, loop.entry);
    done += plan.untimed + timed;
    ps += (plan.untimed + timed) * each + CLOCK_PS;
    plan = adapt_ahead_observe(&band, plan.distance, timed,
                               noisy((timed * each + CLOCK_PS / 2) / 1000),
                               plan.untimed);
    CHECK(plan.sample > 0);
  }
  return ps * 1000 / (done * best);
}

static struct loop cached(void) {
  uint64_t plain = 300 + below(3000);
  return (struct loop){plain, plain * (12 + below(30)) / 10, 32, UINT32_MAX};
}

static struct loop missing(void) {
  uint64_t ahead = 10000 + below(20000);
  return (struct loop){ahead * (20 + below(30)) / 10, ahead, 4U << below(6),
                       UINT32_MAX};
}

static void test_cached_table_loses_under_a_percent(void) {
  CHECK(run(cached(), 500) <= 1010);
}

static void test_finds_the_best_distance(void) {
  struct loop loop = missing();
  run(loop, 50);
  CHECK(run(loop, 300) <= 1020);
}

static void test_gains_within_milliseconds(void) {
  struct loop loop = missing();
  loop.best = 16U << below(3);
  run(loop, 1);
  CHECK(run(loop, 20) < loop.plain * 800 / loop.ahead);
}

static void test_short_entries_add_up_to_samples(void) {
  struct loop small = cached(), large = missing();
  small.entry = large.entry = (small.plain < 1000 ? 1024 : 256) + below(300);
  CHECK(run(small, 500) <= 1020);
  run(large, 200);
  CHECK(run(large, 300) <= 1020);
}

static void test_follows_phases(void) {
  struct loop small = cached(), large = missing();
  for (int phase = 0; phase < 3; phase++) {
    run(small, 20);
    CHECK(run(small, 200) <= 1015);
    run(large, 150);
    CHECK(run(large, 200) <= 1040);
  }
}

// The plain loop's time stays the same, so only a routine trial can notice.
static void test_notices_when_only_the_other_version_changes(void) {
  struct loop loop = {20000, 30000, 32, UINT32_MAX};
  run(loop, 100);
  loop.ahead = 10000;
  run(loop, 100);
  CHECK(run(loop, 100) <= 1030);
}

static void test_cold_start_does_not_count_against_the_plain_loop(void) {
  struct loop loop = cached();
  loop.ahead = loop.plain * 5 / 4;
  while (!band.on_trial)
    plan = adapt_ahead_observe(&band, 0, plan.sample,
                               plan.sample * loop.plain * 3 / 2000, 0);
  CHECK(plan.distance != 0);
  while (band.on_trial)
    plan =
        adapt_ahead_observe(&band, plan.distance, plan.sample,
                            plan.sample * cost(loop, plan.distance) / 1000, 0);
  CHECK(plan.distance == 0 && plan.reason == ADAPT_MEASURED_FASTER);
}

static void test_ignores_a_lesson_about_another_version(void) {
  for (int i = 0; i < 100; i++)
    plan = adapt_ahead_observe(&band, 64, 4096, 1, 0);
  CHECK(plan.distance == 0 && !plan.settled && band.samples.count == 0);
}

static void test_survives_any_times(void) {
  for (int i = 0; i < 20000; i++) {
    plan = adapt_ahead_observe(&band, plan.distance, 1 + below(65535),
                               (uint64_t)below(2) << below(39), plan.untimed);
    CHECK(plan.distance <= 128 && plan.sample >= 256 && plan.sample <= 16384);
  }
}

static void test_heavier_loops_ask_sooner(void) {
  for (uint32_t size = 1; size < 1000; size++) {
    unsigned weight = adapt_ahead_weight(size);
    CHECK(weight < ADAPT_AHEAD_WEIGHTS &&
          weight <= adapt_ahead_weight(size + 1));
    CHECK(size < 8 || size * adapt_ahead_short_entry(weight) >= 6000);
  }
  CHECK(adapt_ahead_band_of(0) == 0 &&
        adapt_ahead_band_of(UINT64_MAX) == ADAPT_AHEAD_BANDS - 1);
}

int main(int argc, char **argv) {
  static const struct test_case tests[] = {
      TEST(cached_table_loses_under_a_percent),
      TEST(finds_the_best_distance),
      TEST(gains_within_milliseconds),
      TEST(short_entries_add_up_to_samples),
      TEST(follows_phases),
      TEST(notices_when_only_the_other_version_changes),
      TEST(cold_start_does_not_count_against_the_plain_loop),
      TEST(ignores_a_lesson_about_another_version),
      TEST(survives_any_times),
      TEST(heavier_loops_ask_sooner),
  };
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

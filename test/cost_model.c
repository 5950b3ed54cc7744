// Drives the cost model with simulated machines. Each test runs under many
// seeds of timing noise.
#include "cost-model/effects.h"
#include "cost-model/site.h"
#include "test/cases.h"

enum { FORK_NS = 1000, TICK_NS = 4000000 };

struct machine {
  uint32_t cores;
  uint64_t fork_ns;
  unsigned outlier_every; // one in this many timings is 100 times too long
};

struct totals {
  uint64_t entries[ADAPT_VERSIONS], ns, oracle_ns;
};

// One site, used as the runtime uses it.
static struct simulation {
  struct machine machine;
  struct adapt_site_model site;
  struct adapt_process_model process;
  struct {
    struct adapt_plan plan;
    uint32_t entries; // since the plan was made
  } lane[ADAPT_BANDS];
  uint64_t now;
  struct totals totals;
} sim;

static void reset(void) {
  sim = (struct simulation){.machine = {2U << below(3), FORK_NS, 0}};
}

static void enter(uint64_t serial_ns, uint64_t work, bool bounded) {
  // The policy is told a little too low a cost.
  static struct adapt_calibration told = {.teams = 1, .team[0].fork_ns = 800};
  told.team[0].threads = sim.machine.cores;
  struct adapt_entry_facts facts = {.work = work,
                                    .cores = sim.machine.cores,
                                    .bounded = bounded,
                                    .calibration = &told};
  struct adapt_plan *plan = &sim.lane[adapt_band_of(work)].plan;
  uint32_t *entries = &sim.lane[adapt_band_of(work)].entries;
  if (plan->reason == ADAPT_UNDECIDED)
    *plan = adapt_site_plan(&sim.site, &sim.process, facts);

  uint64_t parallel_ns = sim.machine.fork_ns + serial_ns / facts.cores;
  uint64_t ns = plan->version == ADAPT_SERIAL ? serial_ns : parallel_ns;
  uint64_t ticks = (sim.now + ns) / TICK_NS - sim.now / TICK_NS;
  sim.now += ns;
  sim.totals.entries[plan->version]++;
  sim.totals.ns += ns;
  sim.totals.oracle_ns += serial_ns < parallel_ns ? serial_ns : parallel_ns;

  if (++*entries > plan->untimed) {
    ns = ns * (90 + below(21)) / 100;
    if (sim.machine.outlier_every && !below(sim.machine.outlier_every))
      ns *= 100;
    *plan = adapt_site_observe(&sim.site, &sim.process, facts, plan->version,
                               ns, *entries);
    *entries = 0;
  } else if (ticks && plan->watch && *entries % plan->watch == 0) {
    *plan = adapt_site_overran(&sim.site, &sim.process, facts,
                               ticks * TICK_NS * plan->watch, *entries);
    *entries = 0;
  }
}

static void enter_exactly(uint64_t serial_ns) {
  enter(serial_ns, serial_ns * ADAPT_WORK_PER_NS, true);
}

// Starts new totals.
static void repeat(unsigned count, uint64_t serial_ns, uint64_t work,
                   bool bounded) {
  sim.totals = (struct totals){0};
  while (count--)
    enter(serial_ns, work, bounded);
}

static bool within_percent_of_oracle(unsigned percent) {
  return sim.totals.ns * 100 <= sim.totals.oracle_ns * (100 + percent);
}

// From 64 ns to 8 ms, evenly on a logarithmic scale.
static uint64_t any_size(void) {
  uint64_t mantissa = 64 + below(64);
  return mantissa << below(17);
}

static void test_bands_rise_with_work(void) {
  uint64_t work = (uint64_t)(1 + below(1000)) << 54;
  for (; work; work /= 2) {
    CHECK(adapt_band_of(work) < ADAPT_BANDS);
    CHECK(adapt_band_of(work - work / 4) <= adapt_band_of(work));
    CHECK(adapt_band_of(work) <= adapt_band_of(work / 2) + 2);
  }
}

static void test_work_adds_up(void) {
  struct adapt_operation_counts counts = {0};
  uint64_t before = adapt_iteration_work(&counts, &adapt_usual_costs);
  CHECK(before >= 1);
  for (int op = 0; op < ADAPT_OPERATIONS; op++) {
    counts.count[op] = 2 + below(100);
    CHECK(adapt_iteration_work(&counts, &adapt_usual_costs) > before);
    before = adapt_iteration_work(&counts, &adapt_usual_costs);
  }
}

static void test_calls_never_hide_an_obstacle(void) {
  for (int effect = 0; effect < ADAPT_EFFECTS; effect++) {
    enum adapt_class alone = adapt_classify(ADAPT_BIT(effect));
    adapt_effects callee = ADAPT_BIT(effect) | ADAPT_BIT(below(ADAPT_EFFECTS));
    unsigned call = below(2 * ADAPT_CALL_FORKED);
    CHECK(adapt_classify(adapt_effects_of_call(callee, call)) >= alone);
    CHECK(adapt_classify(adapt_effects_of_recursion(callee)) >= alone);
  }
}

static void test_waiting_needs_real_threads(void) {
  adapt_effects reads = ADAPT_BIT(ADAPT_SYNCHRONISED);
  CHECK(adapt_classify(adapt_effects_of_call(reads, 0)) == ADAPT_RESIZABLE);
  CHECK(adapt_classify(adapt_effects_of_call(reads, ADAPT_CALL_POLLED)) ==
        ADAPT_FIXED);
  CHECK(adapt_classify(adapt_effects_of_recursion(reads)) == ADAPT_FIXED);
  CHECK(adapt_classify(adapt_effects_of_call(
            ADAPT_BIT(ADAPT_CONSTRUCT), ADAPT_CALL_LOCKED)) == ADAPT_FIXED);
}

static void test_small_sites_never_start_the_team(void) {
  sim.machine.outlier_every = 1000;
  for (int i = 0; i < 20000; i++)
    enter_exactly(20 + below(400));
  CHECK(!sim.process.team_started);
}

static void test_large_entries_never_run_serially(void) {
  sim.machine.outlier_every = 50;
  for (int i = 0; i < 50000; i++) {
    uint64_t ns = any_size();
    uint64_t before = sim.totals.entries[ADAPT_SERIAL];
    enter_exactly(ns);
    CHECK(ns < 4 * ADAPT_LARGE_NS ||
          sim.totals.entries[ADAPT_SERIAL] == before);
  }
  CHECK(within_percent_of_oracle(2));
}

static void test_large_work_of_unknown_size_never_runs_serially(void) {
  repeat(5000, 4 * ADAPT_LARGE_NS << below(8), 1000, false);
  CHECK(sim.totals.entries[ADAPT_SERIAL] == 0);
}

static void test_regret_is_small_despite_a_wrong_estimate(void) {
  for (uint64_t ns = 100 + below(100); ns < 1000000; ns *= 2) {
    reset();
    repeat(30000, ns, ns * ADAPT_WORK_PER_NS / 4 << below(5), below(2));
    CHECK(within_percent_of_oracle(10));
  }
}

static void test_a_lone_outlier_does_not_change_the_choice(void) {
  for (uint64_t ns = 500; ns < 100000; ns *= 10) {
    reset();
    struct adapt_entry_facts facts = {.work = ns * ADAPT_WORK_PER_NS,
                                      .cores = sim.machine.cores,
                                      .bounded = true};
    const struct adapt_band *band = &sim.site.band[adapt_band_of(facts.work)];
    repeat(5000 + below(5000), ns, facts.work, true);
    uint8_t before = band->incumbent;
    adapt_site_observe(&sim.site, &sim.process, facts, before, 1000 * ns, 1);
    for (int i = 0; i < 1000; i++) {
      enter_exactly(ns);
      CHECK(band->incumbent == before);
    }
  }
}

static void test_follows_a_machine_that_gets_busy_and_idle(void) {
  for (int phase = 0; phase < 5; phase++) {
    sim.machine.fork_ns = phase % 2 ? 100 * FORK_NS : FORK_NS;
    repeat(200000, 20000, 20000 * ADAPT_WORK_PER_NS, true);
    CHECK(within_percent_of_oracle(25));
  }
}

static void test_outliers_do_not_change_the_choice(void) {
  for (uint64_t ns = 500; ns < 100000; ns *= 10) {
    reset();
    sim.machine.outlier_every = 50;
    repeat(100000, ns, ns * ADAPT_WORK_PER_NS, true);
    CHECK(within_percent_of_oracle(10));
  }
}

static void test_follows_a_size_that_it_cannot_see(void) {
  for (int phase = 0; phase < 5; phase++) {
    repeat(100000, phase % 2 ? 500000 : 200, 1000, false);
    CHECK(within_percent_of_oracle(25));
  }
}

static void test_a_long_tail_goes_parallel(void) {
  for (int i = 0; i < 200000; i++)
    enter(below(200) ? 500 : 10000000, 1000, false);
  // The oracle knows which entries are long, so no policy can come close to it.
  CHECK(sim.totals.entries[ADAPT_PARALLEL] >
        9 * sim.totals.entries[ADAPT_SERIAL]);
}

static void test_extreme_inputs_give_valid_plans(void) {
  const uint64_t values[] = {0, 1, 4000, 1 << 20, UINT32_MAX, UINT64_MAX};
  for (int i = 0; i < 20000; i++) {
    struct adapt_entry_facts facts = {
        .work = values[below(6)], .cores = 1 + below(512), .bounded = i % 2};
    struct adapt_plan plan =
        adapt_site_observe(&sim.site, &sim.process, facts,
                           below(ADAPT_VERSIONS), values[below(6)], 1);
    CHECK(plan.version < ADAPT_VERSIONS);
    CHECK(plan.reason != ADAPT_UNDECIDED && plan.reason < ADAPT_REASONS);
    CHECK((plan.watch & (plan.watch - 1)) == 0);
  }
}

static const struct test_case tests[] = {
    TEST(bands_rise_with_work),
    TEST(work_adds_up),
    TEST(calls_never_hide_an_obstacle),
    TEST(waiting_needs_real_threads),
    TEST(small_sites_never_start_the_team),
    TEST(large_entries_never_run_serially),
    TEST(large_work_of_unknown_size_never_runs_serially),
    TEST(regret_is_small_despite_a_wrong_estimate),
    TEST(a_lone_outlier_does_not_change_the_choice),
    TEST(follows_a_machine_that_gets_busy_and_idle),
    TEST(outliers_do_not_change_the_choice),
    TEST(follows_a_size_that_it_cannot_see),
    TEST(a_long_tail_goes_parallel),
    TEST(extreme_inputs_give_valid_plans),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

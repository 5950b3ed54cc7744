// The published policies on scripted timings, through the runtime's own lanes.
#include "runtime/site.h"
#include "test/cases.h"

enum { THRESHOLD = 1000, LOW = 100, HIGH = 300, INSIDE = 200, CORES = 4 };

static const struct adapt_calibration machine = {
    "", 1, {{CORES, 1000, THRESHOLD, {{LOW, HIGH}}}}};

static struct adapt_learner learner;
static struct adapt_site site;
static struct adapt_entry_facts facts;
static uint64_t count;

static void start(enum adapt_policy policy, uint64_t work, uint64_t counted) {
  learner = (struct adapt_learner){.model.policy = policy};
  site = (struct adapt_site){0};
  facts = (struct adapt_entry_facts){.work = work,
                                     .cores = CORES,
                                     .bounded = true,
                                     .flat = true,
                                     .calibration = &machine};
  count = counted;
}

static void reset(void) {}

// Runs an entry for each letter, which says how it has to run: serial or
// parallel, in capitals if timed, or C for parallel, timed and counted.
static bool runs(const char *expected, uint64_t serial_ns,
                 uint64_t parallel_ns) {
  for (; *expected; expected++) {
    struct adapt_choice choice = adapt_choose(&learner, &site, facts);
    bool parallel = choice.version == ADAPT_PARALLEL;
    const char *letters = choice.timing == ADAPT_COUNTED   ? "?C"
                          : choice.timing == ADAPT_SAMPLED ? "SP"
                                                           : "sp";
    if (letters[parallel] != *expected)
      return false;
    if (choice.timing != ADAPT_UNTIMED)
      adapt_learn(&learner, &site, facts,
                  (struct adapt_lesson){
                      .version = choice.version,
                      .timing = choice.timing,
                      .ns = parallel ? parallel_ns : serial_ns,
                      .count = count,
                      .window = machine.team[0].window[ADAPT_CPU_TIME]});
  }
  return true;
}

static void test_static_follows_the_size_of_each_entry(void) {
  start(ADAPT_POLICY_STATIC, 0, 0);
  for (int i = 0; i < 100; i++) {
    facts.work = THRESHOLD - 5 + below(10);
    CHECK(runs(facts.work < THRESHOLD ? "s" : "p", below(99), below(99)));
  }
}

static void test_static_model_leaves_nests_alone(void) {
  const struct {
    enum adapt_policy policy;
    const char *letters;
  } cases[] = {{ADAPT_POLICY_STATIC, "ppp"},
               {ADAPT_POLICY_SMRT, "PSS"},
               {ADAPT_POLICY_SMRTR, "Css"}};
  for (int i = 0; i < 3; i++) {
    start(cases[i].policy, 1, 1);
    facts.flat = false;
    CHECK(adapt_plain_work(cases[i].policy, facts) == 0);
    CHECK(runs(cases[i].letters, 1, 9));
  }
}

static void test_runtime_decides_by_one_count(void) {
  start(ADAPT_POLICY_RUNTIME, UINT32_MAX, LOW - 1);
  CHECK(runs("Csss", 9, 1));
  start(ADAPT_POLICY_RUNTIME, 1, LOW + below(2 * HIGH));
  CHECK(runs("Cppp", 1, 9));
}

static void test_f2t_keeps_the_first_winner(void) {
  start(ADAPT_POLICY_F2T, 1, 0);
  CHECK(runs("PSpp", 6, 5) && runs("pp", 1, 9));
  start(ADAPT_POLICY_F2T, UINT32_MAX, 0);
  CHECK(runs("PSss", 5, 6) && runs("ss", 9, 1));
  // The paper goes serial only if that was shorter.
  start(ADAPT_POLICY_F2T, 1, 0);
  CHECK(runs("PSp", 5, 5));
}

static void expect_most_recent(void) {
  CHECK(runs("SSS", 10, 20));
  // The comparison is with the parallel time of 20, not with today's.
  CHECK(runs("SS", 19, 1));
  CHECK(runs("SPP", 50, 30));
  CHECK(runs("PP", 1, 49));
  CHECK(runs("PSS", 40, 60));
}

static void test_mrt_compares_with_the_latest_of_the_other(void) {
  start(ADAPT_POLICY_MRT, 1, 0);
  CHECK(runs("P", 10, 20));
  expect_most_recent();
}

static void test_smrt_filters_and_then_times(void) {
  start(ADAPT_POLICY_SMRT, THRESHOLD - 1, 0);
  CHECK(runs("sss", 1, 1));
  facts.work = THRESHOLD;
  CHECK(runs("P", 10, 20));
  facts.work = 1;
  CHECK(runs("ss", 99, 99));
  facts.work = THRESHOLD;
  expect_most_recent();
}

static void test_mrtr_times_only_inside_the_window(void) {
  start(ADAPT_POLICY_MRTR, 1, LOW - 1);
  CHECK(runs("Csss", 9, 1));
  start(ADAPT_POLICY_MRTR, 1, HIGH + 1);
  CHECK(runs("Cppp", 1, 9));
  for (uint64_t inside = LOW; inside <= HIGH; inside += HIGH - LOW) {
    start(ADAPT_POLICY_MRTR, 1, inside);
    CHECK(runs("C", 10, 20));
    expect_most_recent();
  }
}

static void test_smrtr_counts_only_what_passes_the_filter(void) {
  const struct {
    uint64_t count;
    const char *letters;
  } cases[] = {{LOW - 1, "Css"}, {INSIDE, "CSPP"}, {HIGH + 1, "Cpp"}};
  for (int i = 0; i < 3; i++) {
    start(ADAPT_POLICY_SMRTR, THRESHOLD - 1, cases[i].count);
    CHECK(runs("sss", 9, 1));
    facts.work = THRESHOLD;
    CHECK(runs(cases[i].letters, 9, 1));
    facts.work = 1;
    CHECK(runs("ss", 9, 1));
    CHECK(adapt_is_always_serial(site.lane) == (i == 0));
  }
}

static void test_costs_of_other_sizes_follow_the_nearest(void) {
  struct adapt_calibration two = {
      "", 2, {{4, 100, 4000, {{50, 90}}}, {64, 90000, 8000000, {{700, 700}}}}};
  CHECK(adapt_costs_of(&two, 4).window[ADAPT_CPU_TIME].high == 90);
  CHECK(adapt_costs_of(&two, 64).static_work == 8000000);
  for (uint32_t threads = 2; threads <= 1024; threads++) {
    struct adapt_team_costs costs = adapt_costs_of(&two, threads);
    CHECK((costs.fork_ns < 1000) == (threads <= 16));
    CHECK(costs.window[ADAPT_CPU_TIME].low <=
          costs.window[ADAPT_CPU_TIME].high);
    costs = adapt_costs_of(nullptr, threads);
    start(ADAPT_POLICY_STATIC, 0, 0);
    facts.calibration = nullptr;
    CHECK(adapt_plain_work(ADAPT_POLICY_STATIC, facts) <= costs.static_work);
    CHECK(costs.window[ADAPT_EVENTS].low && costs.window[ADAPT_CPU_TIME].low);
  }
}

static const struct test_case tests[] = {
    TEST(static_follows_the_size_of_each_entry),
    TEST(static_model_leaves_nests_alone),
    TEST(runtime_decides_by_one_count),
    TEST(f2t_keeps_the_first_winner),
    TEST(mrt_compares_with_the_latest_of_the_other),
    TEST(smrt_filters_and_then_times),
    TEST(mrtr_times_only_inside_the_window),
    TEST(smrtr_counts_only_what_passes_the_filter),
    TEST(costs_of_other_sizes_follow_the_nearest),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

// The policy for target regions, through the runtime's lanes.
#include "runtime/site.h"
#include "test/cases.h"

static struct adapt_learner learner;
static struct adapt_site site;

static void reset(void) {
  memset(&site, 0, sizeof site);
  memset(&learner, 0, sizeof learner);
  learner.model.policy = ADAPT_POLICY_OFFLOAD;
}

struct kernel {
  struct adapt_entry_facts facts;
  uint64_t ns[ADAPT_VERSIONS];
};

struct outcome {
  uint32_t on_device, timed;
  struct adapt_choice last;
};

// Its work is estimated rightly, for two cores.
static struct kernel kernel_of(uint64_t bytes, uint64_t host_ns,
                               uint64_t device_ns) {
  return (struct kernel){{.work = 2 * host_ns * ADAPT_WORK_PER_NS,
                          .cores = 2,
                          .bounded = true,
                          .bytes = bytes},
                         {host_ns, device_ns}};
}

static struct adapt_choice choose(struct adapt_entry_facts facts) {
  struct adapt_choice choice =
      adapt_follow_plan(&learner, &site.lane[adapt_offload_band(facts)]);
  return choice.timing == ADAPT_SAMPLED ? adapt_choose(&learner, &site, facts)
                                        : choice;
}

static void teach(struct adapt_entry_facts facts, struct adapt_choice choice,
                  uint64_t ns) {
  if (choice.timing == ADAPT_SAMPLED)
    adapt_learn(&learner, &site, facts,
                (struct adapt_lesson){.version = choice.version,
                                      .timing = choice.timing,
                                      .ns = ns});
}

static struct outcome run(struct kernel kernel, uint32_t entries) {
  struct outcome outcome = {0};
  while (entries--) {
    outcome.last = choose(kernel.facts);
    outcome.on_device += outcome.last.version == ADAPT_DEVICE;
    outcome.timed += outcome.last.timing == ADAPT_SAMPLED;
    teach(kernel.facts, outcome.last,
          kernel.ns[outcome.last.version] / 100 * (90 + below(21)));
  }
  return outcome;
}

static struct kernel tiny(void) { return kernel_of(6144, 400, 6000); }

static void test_tiny_entries_run_on_the_host_and_mostly_untimed(void) {
  struct outcome outcome = run(tiny(), 1000);
  CHECK(outcome.on_device == 0 && outcome.timed < 30);
  CHECK(outcome.last.reason == ADAPT_ESTIMATED_FASTER);
  outcome = run(tiny(), 100000);
  CHECK(outcome.on_device > 0 && outcome.on_device < 100);
  CHECK(outcome.last.reason == ADAPT_MEASURED_FASTER);
}

static void test_slow_first_entries_do_not_keep_tiny_ones_on_the_device(void) {
  struct kernel stalled = tiny();
  stalled.ns[ADAPT_HOST] = 100000U << below(8);
  run(stalled, 1 + below(2));
  CHECK(run(tiny(), 1000).on_device < 40);
}

static void test_stalled_trial_does_not_mislead_other_bands(void) {
  struct kernel stalled = kernel_of(960000, 200000, 8000000);
  for (uint32_t on_device = 0, i = 0; on_device < 2; i++) {
    CHECK(i < 1000);
    on_device += run(stalled, 1).on_device;
  }
  CHECK(run(kernel_of(3840000, 800000, 200000), 2000).on_device > 1000);
}

static void test_threads_that_stall_together_do_no_lasting_harm(void) {
  enum { THREADS = 8 };
  struct kernel kernel = tiny();
  uint32_t on_device = 0;
  for (unsigned round = 0; round < 5000; round++) {
    struct adapt_choice choices[THREADS];
    for (unsigned i = 0; i < THREADS; i++)
      on_device += (choices[i] = choose(kernel.facts)).version;
    uint64_t stall = below(100) ? 0 : 4000000;
    for (unsigned i = 0; i < THREADS; i++)
      teach(kernel.facts, choices[i], kernel.ns[choices[i].version] + stall);
  }
  CHECK(on_device < 5000 * THREADS / 100);
}

static void test_class_informs_the_first_guess(void) {
  struct kernel kernel = kernel_of(3000000, 1000000, 0);
  CHECK(choose(kernel.facts).version == ADAPT_DEVICE);
  reset();
  kernel.facts.complex = true;
  CHECK(choose(kernel.facts).version == ADAPT_HOST);
}

static void test_huge_entries_pay_for_a_trial_first(void) {
  struct kernel streams = kernel_of(400000000, 10000000, 200000000);
  CHECK(run(streams, 200).on_device == 0);
  CHECK(run(streams, 2000).on_device <= 2);
  reset();
  struct kernel computes = kernel_of(1000000, 1000000000, 10000000);
  CHECK(run(computes, 2000).on_device == 2000);
}

static void test_slow_device_is_left_at_once(void) {
  struct outcome outcome = run(kernel_of(1000000, 10000000, 50000000), 20);
  CHECK(outcome.on_device == 1);
  CHECK(outcome.last.reason == ADAPT_MEASURED_FASTER);
}

static void test_fast_link_is_found(void) {
  struct kernel kernel = kernel_of(24000000, 2000000, 300000);
  CHECK(run(kernel, 1).on_device == 0);
  CHECK(run(kernel, 1000).on_device > 900);
}

static void test_neighbouring_band_informs_the_first_guess(void) {
  run(kernel_of(24000000, 2000000, 300000), 1000);
  struct outcome outcome = run(kernel_of(96000000, 8000000, 1200000), 1);
  CHECK(outcome.on_device == 1 &&
        outcome.last.reason == ADAPT_ESTIMATED_FASTER);
}

static void test_host_that_starts_serially_gets_another_chance(void) {
  struct kernel kernel = kernel_of(65536, 12000, 25000);
  kernel.facts.cores = 8;
  kernel.facts.work *= 4;
  struct kernel serial = kernel;
  serial.ns[ADAPT_HOST] = 80000;
  for (uint32_t on_host = 0, i = 0; on_host < 4; i++) {
    CHECK(i < 1000);
    on_host += !run(serial, 1).on_device;
  }
  CHECK(run(kernel, 2000).on_device < 300);
}

static void test_busy_device_is_left_and_taken_up_again(void) {
  struct kernel idle = kernel_of(1000000, 3000000, 1000000), busy = idle;
  busy.ns[ADAPT_DEVICE] *= 10;
  CHECK(run(idle, 1000).on_device > 990);
  CHECK(run(busy, 1000).on_device < 12);
  CHECK(run(idle, 1000).on_device > 700);
}

static void test_one_band_warns_the_others(void) {
  struct kernel small = kernel_of(100000, 300000, 100000);
  struct kernel large = kernel_of(10000000, 30000000, 10000000);
  run(small, 50);
  CHECK(run(large, 10).on_device == 10);
  small.ns[ADAPT_DEVICE] *= 8;
  run(small, 5);
  CHECK(run(large, 1).on_device == 0);
  // For this size it was a false alarm.
  CHECK(run(large, 1000).on_device > 850);
}

static void test_one_outlier_changes_nothing(void) {
  struct kernel kernel = kernel_of(1000000, 3000000, 1000000), slow = kernel;
  slow.ns[ADAPT_DEVICE] *= 1000;
  run(kernel, 10);
  run(slow, 1);
  CHECK(run(kernel, 20).on_device == 20);
}

static void test_entries_of_many_seconds_are_told_apart(void) {
  CHECK(run(kernel_of(1000000, 10000000000, 60000000000), 10).on_device == 1);
}

static uint64_t extreme(void) { return below(8) ? UINT64_MAX >> below(64) : 0; }

static void test_extreme_inputs_give_sound_plans(void) {
  struct adapt_entry_facts facts = {0};
  for (unsigned i = 0; i < 5000; i++) {
    if (!below(20))
      facts = (struct adapt_entry_facts){.work = extreme(),
                                         .cores = (uint32_t)extreme(),
                                         .bounded = below(2),
                                         .complex = below(2),
                                         .bytes = extreme()};
    CHECK(adapt_offload_band(facts) < ADAPT_BANDS);
    struct adapt_plan plan = adapt_offload_learn(
        &site.model.offload, facts,
        (struct adapt_lesson){.version = below(2),
                              .ns = extreme(),
                              .entries = (uint32_t)extreme()});
    CHECK(plan.version < ADAPT_VERSIONS && plan.untimed < 10000);
    CHECK(!plan.provisional || !plan.untimed);
    CHECK(plan.reason == ADAPT_ESTIMATED_FASTER ||
          plan.reason == ADAPT_MEASURED_FASTER ||
          plan.reason == ADAPT_ON_TRIAL);
  }
}

int main(int argc, char **argv) {
  static const struct test_case tests[] = {
      TEST(tiny_entries_run_on_the_host_and_mostly_untimed),
      TEST(slow_first_entries_do_not_keep_tiny_ones_on_the_device),
      TEST(stalled_trial_does_not_mislead_other_bands),
      TEST(threads_that_stall_together_do_no_lasting_harm),
      TEST(class_informs_the_first_guess),
      TEST(huge_entries_pay_for_a_trial_first),
      TEST(slow_device_is_left_at_once),
      TEST(fast_link_is_found),
      TEST(neighbouring_band_informs_the_first_guess),
      TEST(host_that_starts_serially_gets_another_chance),
      TEST(busy_device_is_left_and_taken_up_again),
      TEST(one_band_warns_the_others),
      TEST(one_outlier_changes_nothing),
      TEST(entries_of_many_seconds_are_told_apart),
      TEST(extreme_inputs_give_sound_plans),

  };
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

// Tests the decision to fold or wait, and the search for subcubes.
#include "cost-model/share/fold_or_wait.h"
#include "cost-model/share/subcube.h"
#include "test/cases.h"

#define NEVER UINT64_MAX
#define OPTIONS(...)                                                           \
  .options = (struct adapt_share_option[]){__VA_ARGS__},                       \
  .count = sizeof(struct adapt_share_option[]){__VA_ARGS__} /                  \
           sizeof(struct adapt_share_option)
#define ASK(...) adapt_fold_or_wait(&(struct adapt_share_question){__VA_ARGS__})

static struct adapt_cube cube;
static struct adapt_lease leases[ADAPT_MOST_PROCESSORS];
static size_t lease_count;
static bool taken[ADAPT_MOST_PROCESSORS]; // by processor number

static void reset(void) {
  cube = (struct adapt_cube){below(2) ? ADAPT_GRAY_CODE : ADAPT_BUDDY,
                             1 + below(ADAPT_MOST_DIMENSIONS),
                             {0}};
  lease_count = 0;
  memset(taken, 0, sizeof taken);
}

static bool is(struct adapt_share_choice choice, uint32_t option,
               uint64_t cost) {
  return choice.option == option && choice.cost_ns == cost;
}

// In thousandths: folding costs 400/3, and waiting for 10 costs 120.
static void test_worked_example_of_the_paper(void) {
  enum adapt_share_rule rule = ADAPT_RULE_ESTIMATE_FOLD;
  CHECK(is(ASK(rule, OPTIONS({16, 100000, 10000}, {8, 0, 0})), 0, 120000));
  CHECK(is(ASK(rule, OPTIONS({16, 100000, 17000}, {8, 0, 0})), 1, 133333));
  CHECK(is(ASK(ADAPT_RULE_RSR, 1, OPTIONS({16, 100000, 10000}, {8, 0, 0})), 1,
           133333));
}

static void test_formula_is_the_papers_and_extends_to_any_size(void) {
  CHECK(adapt_folded_ns(900, 1024, 512) == 1000);
  CHECK(adapt_folded_ns(300, 8, 4) == 450);
  CHECK(adapt_folded_ns(300, 4, 2) == 600);
  CHECK(adapt_folded_ns(300, 16, 1) == 2400);
  CHECK(adapt_folded_ns(300, 3, 1) == 900);
  CHECK(adapt_folded_ns(600, 2, 4) == 300);
  uint64_t ns = 1000000000;
  uint32_t cores = 2 + below(1U << below(13));
  uint64_t slower = adapt_folded_ns(ns, cores, cores - 1);
  CHECK(slower > ns && slower <= ns * cores / (cores - 1));
}

static void test_estimate_fold_may_wait_for_a_folded_size(void) {
  CHECK(is(ASK(ADAPT_RULE_ESTIMATE_FOLD,
               OPTIONS({16, 300, 200}, {8, 0, 10}, {4, 0, 0})),
           1, 420));
}

static void test_only_auto_uses_the_times_of_folded_sizes(void) {
  struct adapt_share_question question = {
      ADAPT_RULE_AUTO, OPTIONS({6, 100, 10}, {3, 105, 0}), .machine_cores = 6};
  CHECK(is(adapt_fold_or_wait(&question), 1, 105));
  question.rule = ADAPT_RULE_ESTIMATE_FOLD;
  CHECK(is(adapt_fold_or_wait(&question), 0, 120));
}

static void test_auto_estimates_from_the_nearest_measured_size(void) {
  CHECK(is(ASK(OPTIONS({4, 100, NEVER}, {2, 110, NEVER}, {1, 0, 0})), 2, 220));
  CHECK(is(ASK(OPTIONS({4, 0, 0}, {2, 110, 0}, {1, 500, 0})), 0, 55));
}

static void test_auto_with_nothing_measured_starts_soonest(void) {
  struct adapt_share_choice choice =
      ASK(OPTIONS({4, 0, 1}, {3, 0, 0}, {1, 0, 0}), .behind = below(9));
  CHECK(choice.option == 1 && choice.run_ns == 0);
}

static void test_auto_charges_a_wait_to_the_queue(void) {
  struct adapt_share_question question = {OPTIONS({2, 100, 20}, {1, 200, 0}),
                                          .machine_cores = 4};
  CHECK(is(adapt_fold_or_wait(&question), 0, 140));
  question.behind = 2;
  CHECK(is(adapt_fold_or_wait(&question), 1, 400));
}

static void test_auto_folds_for_a_queue_only_if_that_saves_core_time(void) {
  CHECK(ASK(OPTIONS({2, 100, 0}, {1, 120, 0}), 2, 0).option == 0);
  CHECK(ASK(OPTIONS({2, 100, 0}, {1, 120, 0}), 2, 1).option == 1);
  CHECK(ASK(OPTIONS({2, 100, 0}, {1, 200, 0}), 2, below(999)).option == 0);
}

static void test_rsr_folds_at_most_t_times_and_wait_never(void) {
  struct adapt_share_question question = {
      ADAPT_RULE_RSR, OPTIONS({7, 9, 5}, {4, 0, 4}, {3, 0, 0}, {1, 0, 0})};
  const uint32_t folds[] = {0, 1, 2, 3, UINT32_MAX}, chosen[] = {0, 1, 2, 2, 2};
  for (size_t i = 0; i < sizeof folds / sizeof *folds; i++) {
    question.most_folds = folds[i];
    CHECK(adapt_fold_or_wait(&question).option == chosen[i]);
  }
  question.rule = ADAPT_RULE_WAIT;
  CHECK(is(adapt_fold_or_wait(&question), 0, 14));
}

static void test_costs_saturate(void) {
  uint64_t huge = NEVER / 2 + 1 + below(1000);
  CHECK(is(ASK(OPTIONS({2, 1, huge}, {1, 0, 0})), 1, 2));
  CHECK(is(ASK(OPTIONS({UINT32_MAX, huge, 0}, {1, 0, 0})), 0, huge));
  CHECK(is(ASK(OPTIONS({2, huge, 0}, {1, 0, 0}), 2, UINT32_MAX), 0, NEVER));
}

// Also checks that the processors differ in just `dimension` bits, which makes
// them a subcube.
static void hand_over(struct adapt_subcube subcube, bool taking) {
  uint32_t first = adapt_subcube_processor(&cube, subcube, 0), varying = 0;
  for (uint32_t i = 0; i < 1U << subcube.dimension; i++) {
    uint32_t processor = adapt_subcube_processor(&cube, subcube, i);
    CHECK(processor < 1U << cube.dimension && taken[processor] != taking);
    taken[processor] = taking;
    varying |= processor ^ first;
  }
  CHECK(__builtin_popcount(varying) == subcube.dimension);
  (taking ? adapt_take_subcube : adapt_release_subcube)(&cube, subcube);
}

static void end_lease(size_t index) {
  hand_over(leases[index].subcube, false);
  leases[index] = leases[--lease_count];
}

static uint32_t any_dimension(void) { return below(cube.dimension + 1); }

static void churn(int steps) {
  for (struct adapt_subcube found; steps--;)
    if (below(4) && adapt_find_subcube(&cube, any_dimension(), &found)) {
      hand_over(found, true);
      leases[lease_count++] = (struct adapt_lease){found, 1 + below(1000)};
    } else if (lease_count && below(2)) {
      end_lease(below(lease_count));
    }
}

static void test_no_processor_is_given_twice_and_all_come_back(void) {
  churn(2000);
  while (lease_count)
    end_lease(0);
  struct adapt_subcube whole;
  CHECK(adapt_find_subcube(&cube, cube.dimension, &whole));
  CHECK(!adapt_find_subcube(&cube, cube.dimension + 1, &whole));
}

static bool is_free(struct adapt_subcube subcube) {
  for (uint32_t i = 0; i < 1U << subcube.dimension; i++)
    if (taken[adapt_subcube_processor(&cube, subcube, i)])
      return false;
  return true;
}

static void test_search_finds_the_first_free_run(void) {
  for (int round = 0; round < 300; round++) {
    churn(3);
    struct adapt_subcube first = {0, any_dimension()}, found;
    uint32_t size = 1U << first.dimension, end = 1U << cube.dimension;
    while (first.start < end && !is_free(first))
      first.start += cube.order == ADAPT_BUDDY ? size : (size + 1) / 2;
    bool exists = adapt_find_subcube(&cube, first.dimension, &found);
    CHECK(exists == (first.start < end));
    CHECK(!exists || found.start == first.start);
  }
}

static void test_gray_code_finds_every_subcube_of_buddy_and_more(void) {
  uint32_t dimension = 3 + below(8), size = 1 + below(dimension - 2);
  struct adapt_subcube found;
  for (uint32_t half = 0; half < 2U << (dimension - size); half++) {
    // Only one run of the Gray code's ring is free, in both views of the cube.
    struct adapt_cube gray = {ADAPT_GRAY_CODE, dimension, {0}};
    struct adapt_cube buddy = {ADAPT_BUDDY, dimension, {0}};
    struct adapt_subcube all = {0, dimension}, run = {half << (size - 1), size};
    adapt_take_subcube(&gray, all);
    adapt_take_subcube(&buddy, all);
    adapt_release_subcube(&gray, run);
    for (uint32_t i = 0; i < 1U << size; i++)
      adapt_release_subcube(
          &buddy,
          (struct adapt_subcube){adapt_subcube_processor(&gray, run, i), 0});
    CHECK(adapt_find_subcube(&gray, size, &found) && found.start == run.start);
    // These are as many as buddy has, and so they are all of them.
    CHECK(adapt_find_subcube(&buddy, size, &found) == (half % 2 == 0));
  }
}

static void test_buddy_wait_is_when_a_subcube_comes_free(void) {
  cube.order = ADAPT_BUDDY;
  churn(300);
  uint32_t dimension = any_dimension();
  uint64_t wait = adapt_buddy_wait_ns(&cube, dimension, leases, lease_count);
  uint64_t now = 0;
  for (struct adapt_subcube found;
       !adapt_find_subcube(&cube, dimension, &found);) {
    now++;
    for (size_t i = lease_count; i--;)
      if (leases[i].remaining_ns == now)
        end_lease(i);
  }
  CHECK(wait == now);
}

static const struct test_case tests[] = {
    TEST(worked_example_of_the_paper),
    TEST(formula_is_the_papers_and_extends_to_any_size),
    TEST(estimate_fold_may_wait_for_a_folded_size),
    TEST(only_auto_uses_the_times_of_folded_sizes),
    TEST(auto_estimates_from_the_nearest_measured_size),
    TEST(auto_with_nothing_measured_starts_soonest),
    TEST(auto_charges_a_wait_to_the_queue),
    TEST(auto_folds_for_a_queue_only_if_that_saves_core_time),
    TEST(rsr_folds_at_most_t_times_and_wait_never),
    TEST(costs_saturate),
    TEST(no_processor_is_given_twice_and_all_come_back),
    TEST(search_finds_the_first_free_run),
    TEST(gray_code_finds_every_subcube_of_buddy_and_more),
    TEST(buddy_wait_is_when_a_subcube_comes_free),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

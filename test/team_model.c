// Who does what in a team, how large it is and how it waits, on simulated
// machines.
#include "cost-model/grouping.h"
#include "cost-model/partition.h"
#include "cost-model/team_size.h"
#include "cost-model/window.h"
#include "test/cases.h"

static const uint64_t SECOND_NS = 1000000000;

static struct adapt_team_model team;
static struct adapt_window_model crowding;
static uint64_t now;

static void reset(void) {
  team = (struct adapt_team_model){0};
  crowding = (struct adapt_window_model){0};
  now = SECOND_NS;
}

static uint64_t noisy(uint64_t ns) { return ns * (95 + below(11)) / 100; }

static void test_blocks_tile_the_loop(void) {
  for (uint32_t threads = 1; threads <= 70; threads++) {
    uint64_t iterations = below(2) ? below(100) : UINT64_MAX >> below(64);
    uint64_t next = 0;
    for (uint32_t thread = 0; thread < threads; thread++) {
      struct adapt_share share = adapt_static_share(
          ADAPT_STATIC_BLOCKED, iterations, 0, thread, threads);
      uint64_t count = share.last + 1 - share.first;
      CHECK(share.first == next);
      CHECK(count == iterations / threads + (thread < iterations % threads));
      next += count;
      CHECK(share.ends_loop == (count && next == iterations));
    }
    CHECK(next == iterations);
  }
}

static void test_chunks_go_round_the_team(void) {
  for (uint32_t threads = 1; threads <= 70; threads++) {
    uint64_t iterations = below(300), done = 0;
    uint64_t chunk = below(8) ? 1 + below(9) : UINT64_MAX >> below(64);
    for (uint32_t thread = 0; thread < threads; thread++) {
      struct adapt_share share = adapt_static_share(
          ADAPT_STATIC_CHUNKED, iterations, chunk, thread, threads);
      bool ends_loop = false;
      CHECK(share.stride > 0);
      for (uint64_t at = 0; share.first + at < iterations; at += share.stride)
        for (uint64_t i = share.first + at;
             i <= share.last + at && i < iterations; i++, done++) {
          CHECK(i / chunk % threads == thread);
          ends_loop |= i == iterations - 1;
        }
      CHECK(share.ends_loop == ends_loop);
    }
    CHECK(done == iterations);
  }
}

static void test_each_logical_thread_is_placed_once(void) {
  uint32_t logical = 1 + below(200);
  for (uint32_t real = 1; real <= logical; real++) {
    bool placed[200] = {0}, interleaved = below(2);
    uint32_t total = 0;
    CHECK(adapt_placed_thread(logical, real, 0, 0, interleaved) == 0);
    for (uint32_t worker = 0; worker < real; worker++) {
      uint32_t turn = 0;
      for (uint32_t thread;
           (thread = adapt_placed_thread(logical, real, worker, turn,
                                         interleaved)) < logical;
           turn++) {
        CHECK(!placed[thread]);
        placed[thread] = true;
      }
      CHECK(turn - logical / real <= 1);
      total += turn;
    }
    CHECK(total == logical);
  }
}

// A fork costs more with each thread, so that `best` threads are the fastest.
// Short on any team, as long entries keep every core.
static uint64_t entry_ns(uint32_t size, uint32_t best) {
  return 2000 * size / best + 2000 * best / size;
}

struct sizing {
  uint64_t ns, entries, resizes;
};

static struct sizing run_team(uint32_t cores, uint32_t best, uint64_t ns) {
  struct sizing run = {0};
  while (run.ns < ns) {
    uint32_t size = adapt_team_size(cores, team.tried_halvings);
    uint32_t entries = 1 + below(16);
    uint64_t usual = entry_ns(adapt_team_size(cores, team.halvings), best);
    uint64_t actual = entry_ns(size, best);
    CHECK(size >= 2 && size <= cores);
    uint32_t settled = adapt_team_size(cores, team.halvings);
    adapt_team_observe(
        &team, (struct adapt_entry_facts){.cores = cores},
        (struct adapt_scaling){2000 * best, usual, settled}, usual,
        (struct adapt_lesson){.version = ADAPT_PARALLEL,
                              .threads = size,
                              .ns = noisy(actual) * (below(500) ? 1 : 100),
                              .entries = entries});
    run.ns += actual * entries;
    run.entries += entries;
    run.resizes += size != adapt_team_size(cores, team.tried_halvings);
  }
  return run;
}

static void test_team_settles_near_the_best_size_of_each_phase(void) {
  uint32_t cores = 4 + below(253);
  for (int phase = 0; phase < 4; phase++) {
    uint32_t best = 2 + (below(cores - 1) >> below(6));
    run_team(cores, best, SECOND_NS);
    struct sizing run = run_team(cores, best, 2 * SECOND_NS);
    // Sizes are a factor of two apart, and a small gain is not taken.
    CHECK(run.ns <= run.entries * entry_ns(best, best) * 110 / 100);
    CHECK(run.resizes <= 150);
  }
}

// Returns the percentage of the time spent in the way that is not `better`.
static uint64_t run_crowded(const uint64_t cost[2], bool better, uint64_t ns) {
  uint64_t wasted = 0;
  for (uint64_t end = now + ns; now < end;) {
    bool sleeps = adapt_choose_way(
        &crowding, (struct adapt_window_facts){now, 1, .ways = 3});
    uint64_t spent = noisy(cost[sleeps]);
    now += spent;
    wasted += sleeps == better ? 0 : spent;
  }
  return 100 * wasted / ns;
}

static void test_crowded_threads_wait_in_the_faster_way_of_each_phase(void) {
  for (int phase = 0; phase < 4; phase++) {
    bool better = below(2);
    uint64_t cost[2] = {0};
    cost[better] = 100000 + below(900000);
    cost[!better] = cost[better] * (2 + below(20));
    run_crowded(cost, better, 8 * SECOND_NS);
    CHECK(run_crowded(cost, better, 8 * SECOND_NS) <= 3);
  }
}

static struct adapt_grouping_model grouping_model;
static struct adapt_grouping grouping;

// Passes a barrier of a team of 8, and then does `ns` of work.
static void run_step(uintptr_t barrier, uintptr_t loop, uint32_t granted,
                     uint64_t ns) {
  enum { TICK_NS = 4000000, BARRIER_NS = 1000 };
  if (adapt_pass_barrier(&grouping_model, barrier, now - now % TICK_NS,
                         grouping.real))
    grouping = adapt_choose_grouping(&grouping_model, now, 8, granted);
  if (adapt_reach_loop(&grouping_model, loop, grouping.real))
    grouping = adapt_choose_grouping(&grouping_model, now, 8, granted);
  now += noisy(ns / (grouping.real < granted ? grouping.real : granted) +
               (grouping.real > 1) * BARRIER_NS);
}

static void test_a_long_entry_folds_only_before_short_steps(void) {
  uint32_t granted = below(2) ? 8 : 1 + below(7);
  uintptr_t light = 1 + below(1000000), heavy = light + 1 + below(99);
  grouping_model = (struct adapt_grouping_model){.cpu = now - now % 4000000};
  grouping = adapt_choose_grouping(&grouping_model, now, 8, granted);
  CHECK(grouping.real == 8 && grouping.sleeps == (granted < 8));
  for (int round = 0; round < 2; round++) {
    unsigned folded = 0, steps = 600000;
    for (unsigned step = 0; step < steps; step++) {
      run_step(light, light + 1000, granted, granted < 8 ? 20000 : 300);
      folded += grouping.real == (granted < 8 ? granted : 1);
    }
    CHECK(round || folded > steps / 2);
    // On one thread, the barrier may be the one that ends the short steps.
    run_step(grouping.real == 1 ? light : heavy, heavy + 1000, granted,
             SECOND_NS);
    CHECK(grouping.real == 8);
  }
}

static const struct test_case tests[] = {
    TEST(blocks_tile_the_loop),
    TEST(chunks_go_round_the_team),
    TEST(each_logical_thread_is_placed_once),
    TEST(team_settles_near_the_best_size_of_each_phase),
    TEST(crowded_threads_wait_in_the_faster_way_of_each_phase),
    TEST(a_long_entry_folds_only_before_short_steps),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

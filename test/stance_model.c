// Tests the division of cores, the queue for turns and the model of load.
#include "cost-model/share/load.h"
#include "cost-model/share/stance.h"
#include "test/cases.h"

enum { MOST = 8, TICK_NS = 4000000, JIFFY_NS = 10000000 };

static struct adapt_claim claims[MOST];
static const struct adapt_claim *list[MOST + 1];
static struct adapt_division division;
static struct adapt_load_model model;
static uint64_t now, delay, idle, own;

static void reset(void) {
  memset(claims, 0, sizeof claims);
  model = (struct adapt_load_model){0};
  now = 1000000000 + below(JIFFY_NS);
  delay = own = 0;
  idle = below(JIFFY_NS);
}

static void claim(unsigned index, uint32_t wants, uint32_t first,
                  uint32_t cpus) {
  claims[index].wants = wants;
  for (uint32_t cpu = first; cpu < first + cpus; cpu++)
    claims[index].cpus.word[cpu / 64] |= (uint64_t)1 << cpu % 64;
}

static void list_claims(unsigned count) {
  for (unsigned i = 0; i < count; i++)
    list[i] = &claims[i];
}

static struct adapt_outlook review(unsigned index, unsigned count,
                                   struct adapt_terms terms) {
  list_claims(count);
  return adapt_take_stance(&claims[index], list, count, terms, now, &division);
}

// Hall's condition, on masks of one word.
static bool is_possible(const uint32_t share[], unsigned count) {
  for (unsigned set = 1; set < 1U << count; set++) {
    uint64_t cpus = 0;
    uint32_t used = 0;
    for (unsigned i = 0; i < count; i++)
      if (set >> i & 1)
        cpus |= claims[i].cpus.word[0], used += share[i];
    if (used > (uint32_t)__builtin_popcountll(cpus))
      return false;
  }
  return true;
}

static void test_any_masks_are_divided_fairly_and_fully(void) {
  for (int trial = 0; trial < 50; trial++) {
    unsigned count = 1 + below(6);
    for (unsigned i = 0; i < count; i++)
      claims[i] = (struct adapt_claim){.wants = 1 + below(9),
                                       .cpus.word[0] =
                                           below(1 << 14) & ~below(1 << 13)};
    list_claims(count);
    adapt_divide_cores(list, count, &division);
    uint32_t *share = division.share;
    CHECK(is_possible(share, count));
    for (unsigned i = 0; i < count; i++) {
      CHECK(share[i] <= claims[i].wants);
      if (share[i]++ < claims[i].wants) {
        CHECK(!is_possible(share, count));
        for (unsigned rich = 0; rich < count; rich++)
          if (share[rich] > share[i]) {
            share[rich]--;
            CHECK(!is_possible(share, count));
            share[rich]++;
          }
      }
      share[i]--;
    }
  }
}

static void test_any_number_of_cores_divides_evenly(void) {
  uint32_t cpus = 1 + below(ADAPT_MOST_CPUS), count = 1 + below(MOST);
  for (unsigned i = 0; i < count; i++)
    claim(i, cpus, ADAPT_MOST_CPUS - cpus, cpus);
  list_claims(count);
  adapt_divide_cores(list, count, &division);
  for (unsigned i = 0; i < count; i++)
    CHECK(division.share[i] == cpus / count + (i < cpus % count));
}

static void test_a_quota_is_shared_only_within_its_group(void) {
  for (unsigned i = 0; i < 3; i++) {
    claim(i, 6, 16 * i, 16);
    claims[i].quota = 6;
    claims[i].quota_group = 1 + i / 2;
  }
  for (unsigned i = 0; i < 3; i++) {
    review(i, 3, (struct adapt_terms){0});
    CHECK(claims[i].holds == (i < 2 ? 3 : 6) && claims[i].rivals == (i < 2));
  }
}

static void test_each_rule_folds_or_waits(void) {
  static const struct {
    struct adapt_terms terms;
    bool fixed;
    enum adapt_claim_state state;
  } cases[] = {
      {{.rule = ADAPT_RULE_AUTO}, false, ADAPT_CLAIM_FOLDED},
      {{.rule = ADAPT_RULE_AUTO}, true, ADAPT_CLAIM_CROWDED},
      {{.fixed_waits = true}, true, ADAPT_CLAIM_WAITING},
      {{.rule = ADAPT_RULE_WAIT}, false, ADAPT_CLAIM_WAITING},
      {{.rule = ADAPT_RULE_WAIT, .never_waits = true},
       false,
       ADAPT_CLAIM_FOLDED},
      {{.rule = ADAPT_RULE_RSR, .most_folds = 0}, false, ADAPT_CLAIM_WAITING},
      {{.rule = ADAPT_RULE_RSR, .most_folds = 1}, false, ADAPT_CLAIM_FOLDED},
      {{.rule = ADAPT_RULE_ESTIMATE_FOLD}, false, ADAPT_CLAIM_WAITING},
  };
  claim(0, 4, 0, 4);
  claims[0].state = ADAPT_CLAIM_TURN;
  claims[0].until = now + ADAPT_TURN_NS / 4;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    claims[1] = (struct adapt_claim){.fixed = cases[i].fixed};
    claim(1, 4, 0, 4);
    review(1, 2, cases[i].terms);
    CHECK(claims[1].state == cases[i].state);
  }
  claims[0].until = now + ADAPT_TURN_NS;
  review(1, 2, (struct adapt_terms){.rule = ADAPT_RULE_ESTIMATE_FOLD});
  CHECK(claims[1].state == ADAPT_CLAIM_FOLDED && claims[1].holds == 2);
}

static void test_turns_go_round_and_never_overlap(void) {
  unsigned count = 2 + below(MOST - 1), turns[MOST] = {0}, steps = 4000;
  for (unsigned i = 0; i < count; i++)
    claim(i, 2, 0, 2);
  for (unsigned step = 0; step < steps; step++) {
    now += 500000;
    review(below(count), count, (struct adapt_terms){.rule = ADAPT_RULE_WAIT});
    uint32_t held = 0;
    for (unsigned i = 0; i < count; i++) {
      held += claims[i].holds;
      turns[i] += claims[i].holds > 0;
    }
    CHECK(held <= 2);
  }
  for (unsigned i = 0; i < count; i++)
    CHECK(turns[i] > steps / count / 2);
}

static void test_a_wait_is_bounded(void) {
  claim(0, 2, 0, 2);
  claim(1, 2, 0, 2);
  claims[0].state = ADAPT_CLAIM_TURN;
  claims[0].until = UINT64_MAX;
  for (uint64_t start = now, ns;
       (ns = review(1, 2, (struct adapt_terms){.rule = ADAPT_RULE_WAIT})
                 .wait_ns);
       now += ns)
    CHECK(now - start < ADAPT_LONGEST_WAIT_NS);
  CHECK(claims[1].holds == 2);
}

// One tick of a team that folds as it is told, beside `busy` threads.
static void tick(uint32_t cores, uint32_t busy) {
  uint32_t team = model.load < cores ? cores - model.load : 1;
  uint32_t running = team + busy < cores ? team + busy : cores;
  uint64_t ran = (uint64_t)TICK_NS * team * running / (team + busy);
  now += TICK_NS;
  own += ran;
  delay += (uint64_t)TICK_NS * team - ran;
  idle += (uint64_t)TICK_NS * (cores - running);
  if (!model.watching)
    adapt_observe_delay(&model, cores, now, delay);
  if (adapt_wants_usage(&model, now))
    adapt_observe_usage(&model, cores,
                        (struct adapt_usage){now, idle - idle % JIFFY_NS, own});
}

static void test_load_is_found_soon_and_missed_within_50_ms(void) {
  uint32_t cores = 2 << below(6), busy = 1 + below(cores / 2);
  for (int i = 0; i < 9; i++)
    tick(cores, 0);
  CHECK(!model.load);
  for (int i = 0; i < 3; i++)
    tick(cores, busy);
  CHECK(model.load);
  for (unsigned i = 40 + below(9); i; i--)
    tick(cores, busy);
  CHECK(model.load == busy);
  for (int i = 0; i < 12; i++)
    tick(cores, 0);
  CHECK(!model.load);
}

static void test_delay_without_load_folds_only_once(void) {
  unsigned folded = 0;
  for (int i = 0; i < 500; i++) {
    delay += TICK_NS;
    tick(2, 0);
    folded += model.load > 0;
  }
  CHECK(folded > 0 && folded <= 12);
}

static const struct test_case tests[] = {
    TEST(any_masks_are_divided_fairly_and_fully),
    TEST(any_number_of_cores_divides_evenly),
    TEST(a_quota_is_shared_only_within_its_group),
    TEST(each_rule_folds_or_waits),
    TEST(turns_go_round_and_never_overlap),
    TEST(a_wait_is_bounded),
    TEST(load_is_found_soon_and_missed_within_50_ms),
    TEST(delay_without_load_folds_only_once),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

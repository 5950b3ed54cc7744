#include "runtime/share.h"

#include "cost-model/share/load.h"
#include "cost-model/share/stance.h"
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/kernel.h"
#include "runtime/ledger.h"
#include "runtime/proc.h"
#include "runtime/process.h"
#include "runtime/region.h"

#include <sys/resource.h>

enum {
  REVIEW_EVERY_NS = 3000000, // and then at the next tick
  REVIEW_SHARE = 256,        // of the time, where reviews are dear
  LONGEST_GAP_NS = 20000000,
  CROWDED_GAP_NS = 100000000,
  LEAST_NAP_NS = 100000,
  LONGEST_NAP_NS = 8000000,
  SULK_NS = 100000000, // without turns after a lapsed one; it doubles
};

// What this copy of the runtime goes by between its reviews.
static struct {
  _Atomic uint64_t next_review; // on the coarse clock
  _Atomic struct adapt_grant grant;
  _Atomic uint32_t asked; // the most cores, since the last review
  _Atomic bool in_use;    // guards the pointer below
} copy;

_Atomic bool adapt_long_claim;

// One for the process, shared by every copy of the runtime in it.
struct sharing {
  _Atomic uint32_t users;
  _Atomic bool started;
  // Guards the rest. Whoever finds it taken goes by the last grant.
  _Atomic bool reviewing;
  struct adapt_core_demand demand; // the latest
  uint32_t asked_before;
  uint8_t lapses;
  uint64_t sulk_ends, review_ns;
  struct adapt_load_model load;
  struct adapt_division division;
  const struct adapt_claim *claims[ADAPT_MOST_CLAIMS + 1];
  struct adapt_ledger ledger;
};

static struct sharing *sharing;
static bool is_on;

struct review {
  uint64_t now;
  struct adapt_core_demand demand;
  struct adapt_outlook outlook;
};

static void forget_parent(void) {
  if (!sharing || !sharing->started)
    return;
  adapt_join_ledger(&sharing->ledger);
  sharing->load = (struct adapt_load_model){0};
  sharing->reviewing = copy.in_use = false;
  copy.next_review = 0;
}

static void find_or_create(void) {
  sharing = adapt_find_shared(ADAPT_SHARED_CLAIM);
  if (!sharing) {
    sharing = adapt_map_memory(sizeof *sharing);
    if (!sharing)
      return;
    sharing->reviewing = true; // until it has started
  }
  sharing->users++;
  adapt_share(ADAPT_SHARED_CLAIM, sharing);
  adapt_call_in_child(forget_parent);
}

// Not left to the first entry: two libraries may have theirs at the same time.
[[gnu::constructor(101)]] static void join_sharing(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_or_create);
}

void adapt_start_sharing(void) {
  join_sharing();
  if (!adapt_settings.share.on || !sharing)
    return;
  if (!atomic_exchange(&sharing->started, true))
    forget_parent();
  adapt_poke(&copy.grant, (struct adapt_grant){.cores = UINT32_MAX});
  is_on = true;
}

// At exit other threads may still be running regions, so the guard stays taken.
[[gnu::destructor(101)]] static void stop_sharing(void) {
  if (!sharing || atomic_exchange(&copy.in_use, true))
    return;
  struct sharing *last = --sharing->users ? nullptr : sharing;
  adapt_share(ADAPT_SHARED_CLAIM, sharing = nullptr);
  if (last) {
    adapt_leave_ledger(&last->ledger);
    munmap(last, sizeof *last);
  }
}

// The kernel often starts a worker on its primary thread's core, and takes tens
// of milliseconds to part two threads that keep yielding to each other. A
// thread that wakes up gets an idle core at once.
static void move_to_idle_core(void) {
  enum { SWITCHES = 8 };
  static thread_local long before;
  struct rusage usage;
  getrusage(RUSAGE_THREAD, &usage);
  if (usage.ru_nivcsw - before >= SWITCHES)
    adapt_nap(1);
  before = usage.ru_nivcsw;
}

static void sense_load(struct adapt_claim *own, uint64_t now) {
  struct adapt_load_model *load = &sharing->load;
  uint32_t cpus = adapt_count_cpus(&own->cpus);
  uint32_t runnable = adapt_runnable_tasks();
  if (runnable > 1 && runnable <= cpus)
    move_to_idle_core();
  if (runnable <= cpus)
    adapt_observe_calm(load, runnable == 1);
  else if (!load->watching)
    adapt_observe_delay(load, cpus, now, adapt_run_queue_ns());
  if (adapt_wants_usage(load, now)) {
    uint64_t idle = adapt_idle_ns(&own->cpus);
    if (idle)
      adapt_observe_usage(
          load, cpus,
          (struct adapt_usage){now, idle,
                               adapt_read_clock(CLOCK_PROCESS_CPUTIME_ID)});
    else
      adapt_observe_calm(load, true);
  }
  own->load = load->load;
}

static void note_lapse(const struct adapt_slot *own, uint64_t now) {
  if (own->claim.state != ADAPT_CLAIM_TURN)
    return;
  if (now - own->renewed > own->lasts + ADAPT_LEASE_NS) {
    sharing->sulk_ends = now + ((uint64_t)SULK_NS << sharing->lapses);
    sharing->lapses += sharing->lapses < 5;
  }
}

static void revise_claim(void *state) {
  struct review *review = state;
  struct adapt_ledger *ledger = &sharing->ledger;
  struct adapt_claim *own = &ledger->own.claim;
  uint32_t count = 0;
  for (uint32_t i = 0; i <= ledger->count; i++)
    if (i + 1 == ledger->place || (i == ledger->count && !ledger->place))
      sharing->claims[count++] = own;
    else if (i < ledger->count &&
             adapt_is_peer(ledger, &ledger->copy.slot[i], review->now))
      sharing->claims[count++] = &ledger->copy.slot[i].claim;
  struct adapt_share_setting setting = adapt_settings.share;
  struct adapt_terms terms = {setting.rule, setting.most_folds,
                              setting.rule != ADAPT_RULE_AUTO ||
                                  review->demand.waits,
                              review->now < sharing->sulk_ends};
  review->outlook = adapt_take_stance(own, sharing->claims, count, terms,
                                      review->now, &sharing->division);
}

static bool is_long(struct adapt_core_demand demand) {
  return demand.expected_ns > ADAPT_LEASE_NS / 2;
}

static uint64_t renew_claim(struct adapt_core_demand demand) {
  struct review review = {.now = adapt_now(), .demand = demand};
  struct adapt_slot *slot = &sharing->ledger.own;
  struct adapt_claim *own = &slot->claim;
  note_lapse(slot, review.now);
  uint32_t asked =
      (uint32_t)adapt_most(atomic_exchange(&copy.asked, 0), demand.cores);
  own->wants = (uint32_t)adapt_most(asked, sharing->asked_before);
  sharing->asked_before = asked;
  own->fixed = demand.fixed;
  adapt_describe_cores(own);
  // Such a team's threads wait for cores on an idle machine too.
  sharing->load.doubted |= demand.outnumbered;
  if (own->state != ADAPT_CLAIM_WAITING)
    sense_load(own, review.now);
  uint64_t gap = adapt_least(REVIEW_SHARE * sharing->review_ns, LONGEST_GAP_NS);
  gap = adapt_most(gap, REVIEW_EVERY_NS);
  // A review keeps the workers waiting, and a crowded one then yields its
  // slice. Such a team has given up no core that it should hurry to take back.
  if (own->state == ADAPT_CLAIM_CROWDED)
    gap = own->rivals ? LONGEST_GAP_NS : CROWDED_GAP_NS;
  slot->lasts = adapt_most(gap - REVIEW_EVERY_NS, demand.expected_ns);
  adapt_exchange_claims(&sharing->ledger, review.now, revise_claim, &review);

  struct adapt_outlook outlook = review.outlook;
  adapt_poke(&copy.grant,
             ((struct adapt_grant){
                 own->holds == own->wants ? UINT32_MAX : own->holds,
                 (uint16_t)own->rivals, outlook.all_fixed, outlook.invited}));
  // A review that was preempted says nothing about their cost.
  sharing->review_ns =
      adapt_least(adapt_now() - review.now, sharing->review_ns * 9 / 8 + 1000);
  adapt_poke(&copy.next_review,
             adapt_coarse_now() +
                 (own->state == ADAPT_CLAIM_TURN ? REVIEW_EVERY_NS : gap));
  adapt_poke(&adapt_long_claim, is_long(demand));
  return outlook.wait_ns;
}

// Returns how long to wait for a turn. No cores stand for the latest demand.
[[gnu::cold]] static uint64_t review_claim(struct adapt_core_demand demand) {
  if (atomic_exchange(&copy.in_use, true))
    return 0;
  uint64_t wait_ns = 0;
  if (!atomic_exchange(&sharing->reviewing, true)) {
    int saved = errno;
    if (!demand.cores)
      demand = sharing->demand, demand.expected_ns = 0;
    wait_ns = renew_claim(sharing->demand = demand);
    errno = saved;
    sharing->reviewing = false;
  }
  copy.in_use = false;
  return wait_ns;
}

void adapt_shorten_claim(void) { review_claim((struct adapt_core_demand){0}); }

bool adapt_has_rivals(void) {
  struct adapt_grant grant = adapt_peek(&copy.grant);
  return grant.rivals;
}

static struct adapt_grant grant_for(struct adapt_core_demand demand) {
  struct adapt_grant grant = adapt_peek(&copy.grant);
  grant.cores = (uint32_t)adapt_least(grant.cores, demand.cores);
  return grant;
}

struct adapt_grant adapt_claim_cores(struct adapt_core_demand demand) {
  if (!is_on)
    return (struct adapt_grant){.cores = demand.cores};
  if (demand.cores > adapt_peek(&copy.asked))
    adapt_poke(&copy.asked, demand.cores);
  if (adapt_coarse_now() >= adapt_peek(&copy.next_review) || is_long(demand))
    review_claim(demand);
  return grant_for(demand);
}

struct adapt_grant adapt_await_turn(struct adapt_core_demand demand) {
  for (uint64_t ns; (ns = review_claim(demand));)
    adapt_nap(adapt_most(adapt_least(ns, LONGEST_NAP_NS), LEAST_NAP_NS));
  struct adapt_grant grant = grant_for(demand);
  grant.cores = grant.cores ? grant.cores : demand.cores;
  return grant;
}

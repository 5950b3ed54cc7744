// Cuts the long entries of a loop into chunks, and times some of them for
// cost-model/ahead.h.
//
// This runs wherever the program's loops do, signal handlers included, so it
// never waits, allocates from the heap or touches thread-local data. Between
// samples a thread writes only to its own lane.
#include "cost-model/ahead.h"
#include "runtime/clock.h"
#include "runtime/random.h"
#include "runtime/record.h"

enum {
  LINE_BYTES = 64,
  LANES = 127, // a prime, so that evenly spaced stacks get different lanes
  LONGEST_CHUNK = (1 << ADAPT_CHUNK_DISTANCE_SHIFT) - 1,
  SAMPLED = 1 << ADAPT_CHUNK_TIMING_SHIFT,
  START_SHIFT = ADAPT_CHUNK_TIMING_SHIFT + 1,
  ABANDONED_NS = 1000000000,
};

// Threads that share a lane may lose a count, which only moves a sample.
struct lane {
  alignas(LINE_BYTES) _Atomic uint32_t untimed;
  _Atomic uint32_t interval; // what `untimed` started from
};

// The part of a band's plan that every thread follows.
struct notice {
  alignas(8) uint16_t sample; // 0 until the band has a plan
  uint8_t distance, reason;
  bool settled;
  bool direct; // settled, and there is nothing to report
};

struct adapt_loop_site {
  struct adapt_record *_Atomic record; // null unless reporting
  _Atomic bool prepared;
  _Atomic struct notice notice[ADAPT_AHEAD_BANDS];
  alignas(LINE_BYTES) _Atomic uint64_t locked_at; // 0 if it is not
  struct adapt_ahead_band band[ADAPT_AHEAD_BANDS];
  struct lane lane[LANES];
};

static_assert(sizeof(struct adapt_loop_site) <= ADAPT_LOOP_SITE_BYTES,
              "the pass reserves too little for a loop");

static enum adapt_policy policy;

uint64_t __adapt_short_entries[ADAPT_AHEAD_WEIGHTS] = {
    UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

// No loop asks until this has run: not in an ifunc resolver, not in an earlier
// constructor, and never in a program without libc.
[[gnu::constructor(101)]] static void start(void) {
  if (!adapt_has_libc())
    return;
  int saved = adapt_save_errno();
  policy = adapt_read_policy(ADAPT_POLICY_AUTO);
  bool reporting = adapt_open_journal();
  adapt_restore_errno(saved);
  if (policy == ADAPT_POLICY_OFF && !reporting)
    return;
  for (unsigned weight = 0; weight < ADAPT_AHEAD_WEIGHTS; weight++)
    __adapt_short_entries[weight] =
        policy == ADAPT_POLICY_RANDOM ? 0 : adapt_ahead_short_entry(weight);
}

// A thread is known by where its stack is.
static struct lane *lane_of(struct adapt_loop_site *site, uintptr_t stack) {
  return &site->lane[((stack >> 16) & 0x7fffffff) % LANES];
}

static uint64_t chunk_of(uint64_t iterations, uint8_t distance) {
  return adapt_least(iterations, LONGEST_CHUNK) |
         (uint64_t)distance << ADAPT_CHUNK_DISTANCE_SHIFT;
}

static uint32_t length_of(uint64_t chunk) { return chunk & LONGEST_CHUNK; }

static uint8_t distance_of(uint64_t chunk) {
  return (uint8_t)(chunk >> ADAPT_CHUNK_DISTANCE_SHIFT);
}

// 0 if the thread is due for a sample.
static uint64_t untimed_chunk(struct notice notice, struct lane *lane,
                              uint64_t left) {
  uint32_t untimed = adapt_peek(&lane->untimed);
  if (!notice.settled || !untimed)
    return 0;
  uint64_t chunk = chunk_of(adapt_least(left, untimed), notice.distance);
  adapt_poke(&lane->untimed, untimed - length_of(chunk));
  return chunk;
}

static uint64_t sampled_chunk(struct notice notice, uint64_t left) {
  uint64_t length =
      notice.sample ? notice.sample
                    : adapt_ahead_plan(&(struct adapt_ahead_band){0}).sample;
  // The end of an entry has been prefetched and its start has not, so a sample
  // of a short one takes both.
  return chunk_of(left < 2 * length ? left : length, notice.distance) | SAMPLED;
}

static uint64_t random_chunk(uint64_t left) {
  uint32_t length = adapt_random_bits(), distance = adapt_random_bits();
  return chunk_of(
      adapt_least(left, 1 + ((length & 0xfff) >> (length >> 12) % 12)),
      (uint8_t)((distance & 0xff) >> (distance >> 8) % 9));
}

// A holder can vanish, by fork() or by a longjmp() out of a signal handler. If
// it was only slow, the worst that a race does to the model is a poor choice.
static bool try_lock(struct adapt_loop_site *site, uint64_t now) {
  uint64_t since = adapt_peek(&site->locked_at);
  return (!since || now > since + ABANDONED_NS) &&
         atomic_compare_exchange_strong_explicit(&site->locked_at, &since,
                                                 now | 1, memory_order_acquire,
                                                 memory_order_relaxed);
}

static void learn(struct adapt_loop_site *site, unsigned band,
                  struct lane *lane, uint64_t chunk, uint64_t now,
                  uint64_t ns) {
  uint32_t interval = adapt_peek(&lane->interval);
  uint32_t untimed = adapt_peek(&lane->untimed);
  if (!try_lock(site, now)) {
    adapt_poke(&lane->untimed, interval);
    return;
  }
  struct adapt_ahead_plan plan = adapt_ahead_observe(
      &site->band[band], distance_of(chunk), length_of(chunk), ns,
      interval - (uint32_t)adapt_least(interval, untimed));
  adapt_poke(
      &site->notice[band],
      ((struct notice){plan.sample, plan.distance, plan.reason, plan.settled,
                       plan.settled && !adapt_peek(&site->record)}));
  atomic_store_explicit(&site->locked_at, 0, memory_order_release);
  adapt_poke(&lane->interval, plan.untimed);
  adapt_poke(&lane->untimed, plan.untimed);
}

static void end_timing(struct adapt_loop_site *site, uint64_t total,
                       struct lane *lane, uint64_t chunk) {
  uint64_t now = adapt_wall_time();
  uint64_t ns = (now - (chunk >> START_SHIFT)) & (UINT64_MAX >> START_SHIFT);
  struct adapt_record *record = adapt_peek(&site->record);
  if (record)
    adapt_add_chunk_time(record, total, length_of(chunk), distance_of(chunk),
                         ns, now);
  if (chunk & SAMPLED)
    learn(site, adapt_ahead_band_of(total), lane, chunk, now, ns);
}

ADAPT_KEEPS_REGISTERS [[gnu::noinline]] static uint64_t
next_chunk_slowly(const struct adapt_loop *loop, uint64_t total, uint64_t left,
                  uint64_t previous, struct lane *lane) {
  struct adapt_loop_site *site = loop->site;
  if (!atomic_load_explicit(&site->prepared, memory_order_acquire)) {
    adapt_start_loop_record(&site->record, loop, policy);
    atomic_store_explicit(&site->prepared, true, memory_order_release);
  }
  if (previous >> ADAPT_CHUNK_TIMING_SHIFT)
    end_timing(site, total, lane, previous);
  if (!left)
    return 0;

  struct notice notice = adapt_peek(&site->notice[adapt_ahead_band_of(total)]);
  bool chooses = policy != ADAPT_POLICY_OFF && policy != ADAPT_POLICY_RANDOM;
  uint64_t chunk = chooses ? untimed_chunk(notice, lane, left)
                   : policy == ADAPT_POLICY_OFF ? chunk_of(left, 0)
                                                : random_chunk(left);
  chunk = chunk ? chunk : sampled_chunk(notice, left);
  struct adapt_record *record = adapt_peek(&site->record);
  if (record)
    adapt_count_chunk(record, total, length_of(chunk), distance_of(chunk),
                      !chooses        ? ADAPT_SET_BY_POLICY
                      : notice.sample ? notice.reason
                                      : ADAPT_NOT_COMPARED);
  return record || chunk & SAMPLED ? chunk | adapt_wall_time() << START_SHIFT
                                   : chunk;
}

ADAPT_KEEPS_REGISTERS uint64_t __adapt_next_chunk(const struct adapt_loop *loop,
                                                  uint64_t total, uint64_t left,
                                                  uint64_t previous) {
  struct adapt_loop_site *site = loop->site;
  char on_the_stack;
  struct lane *lane = lane_of(site, (uintptr_t)&on_the_stack);
  // Most calls are for a whole entry of middling length, where every
  // instruction shows.
  struct notice notice = adapt_peek(&site->notice[adapt_ahead_band_of(total)]);
  uint32_t untimed = adapt_peek(&lane->untimed);
  if (previous || !notice.direct || total > untimed || total > LONGEST_CHUNK)
    return next_chunk_slowly(loop, total, left, previous, lane);
  adapt_poke(&lane->untimed, untimed - (uint32_t)total);
  return chunk_of(total, notice.distance);
}

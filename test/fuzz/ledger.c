// The ledger, as a process and `adapt top` read it. The input is some slots
// that are written with sound checksums, and then bytes to lay over the file.
#include "runtime/ledger.h"
#include "cost-model/share/stance.h"
#include "runtime/clock.h"
#include "test/fuzz/fuzz.h"
#include "tools/top.h"

#include <fcntl.h>

#define NOW 10000000000

// A slot's fields that matter, with 64 CPUs.
struct sketch {
  uint64_t lasts, since, until, cpus;
  uint32_t age, quota, wants, holds, load, rivals;
  uint8_t group, state, fixed, word;
  char name[4];
};

static struct adapt_ledger ledger;

int fuzz_clock_gettime(clockid_t clock, struct timespec *time) {
  (void)clock;
  *time = (struct timespec){.tv_sec = NOW / 1000000000};
  return 0;
}

char adapt_process_state(int pid) { return "RTZS"[(unsigned)pid % 5]; }

static void describe(void *state) {
  const struct sketch *given = state;
  struct adapt_claim *claim = &ledger.own.claim;
  ledger.own.lasts = given->lasts;
  memcpy(ledger.own.name, given->name, sizeof given->name);
  *claim = (struct adapt_claim){.since = given->since,
                                .until = given->until,
                                .quota_group = given->group,
                                .quota = given->quota,
                                .wants = given->wants,
                                .holds = given->holds,
                                .load = given->load,
                                .rivals = given->rivals,
                                .state = given->state,
                                .fixed = given->fixed};
  claim->cpus.word[given->word % (ADAPT_MOST_CPUS / 64)] = given->cpus;
}

static void take_stance(void *rule) {
  static const struct adapt_claim *claims[ADAPT_MOST_CLAIMS + 1];
  static struct adapt_division division;
  struct adapt_claim *own = &ledger.own.claim;
  *own = (struct adapt_claim){.wants = 4, .cpus = {{15}}};
  uint32_t count = 0;
  for (uint32_t i = 0; i < ledger.count; i++)
    if (adapt_is_peer(&ledger, &ledger.copy.slot[i], NOW))
      claims[count++] = &ledger.copy.slot[i].claim;
  claims[count++] = own;
  struct adapt_terms terms = {*(enum adapt_share_rule *)rule, 1, true, false};
  struct adapt_outlook outlook =
      adapt_take_stance(own, claims, count, terms, NOW, &division);
  assert(own->holds <= own->wants && (own->holds || outlook.wait_ns));
  assert(outlook.wait_ns <= ADAPT_LONGEST_WAIT_NS);
}

static void join_as(int pid) {
  adapt_join_ledger(&ledger);
  ledger.own.pid = pid;
}

static void damage(const unsigned char *bytes, size_t size) {
  int file = open(ledger.path, O_WRONLY);
  if (file < 0)
    return;
  off_t at = bytes[0] + 256 * (bytes[1] % 32);
  assert(size > 2 ? pwrite(file, bytes + 2, size - 2, at) > 0
                  : ftruncate(file, at) == 0);
  close(file);
}

void try_input(void) {
  static const enum adapt_share_rule rules[] = {
      ADAPT_RULE_AUTO, ADAPT_RULE_ESTIMATE_FOLD, ADAPT_RULE_RSR,
      ADAPT_RULE_WAIT};
  join_as(1);
  unlink(ledger.path);
  size_t at = 0;
  for (struct sketch given; at + sizeof given <= input.size;
       at += sizeof given) {
    memcpy(&given, input.bytes + at, sizeof given);
    join_as(2 + (int)(at / sizeof given));
    adapt_exchange_claims(&ledger, NOW - given.age % (3 * ADAPT_LEASE_NS),
                          describe, &given);
  }
  if (input.size - at >= 2)
    damage((const unsigned char *)input.bytes + at, input.size - at);
  for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
    join_as(1);
    adapt_exchange_claims(&ledger, NOW, take_stance, (void *)&rules[i]);
    adapt_leave_ledger(&ledger);
  }
  adapt_top(2, (char *[]){"top", "--once", nullptr});
  assert(!has_printed_control());
}

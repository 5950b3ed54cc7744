#include "cost-model/share/stance.h"

#include "cost-model/trial.h"

static bool takes_turns(const struct adapt_claim *claim) {
  return claim->state == ADAPT_CLAIM_TURN ||
         claim->state == ADAPT_CLAIM_WAITING;
}

static void enter(struct adapt_claim *own, enum adapt_claim_state state,
                  uint32_t holds, uint64_t now) {
  own->since = own->state == state && own->since ? own->since : now;
  own->state = (uint8_t)state;
  own->holds = holds;
}

static uint64_t rest_of_turn(const struct adapt_claim *claim, uint64_t now) {
  return claim->state == ADAPT_CLAIM_TURN
             ? adapt_least(adapt_most(claim->until, now + 1) - now,
                           ADAPT_LONGEST_WAIT_NS)
             : ADAPT_TURN_NS;
}

// The job is one turn's work. Before it, each rival is due a turn of its own.
static bool prefers_waiting(const struct adapt_claim *own, uint32_t share,
                            uint64_t wait_ns, struct adapt_terms terms) {
  struct adapt_share_option options[] = {{own->wants, ADAPT_TURN_NS, wait_ns},
                                         {share, 0, 0}};
  return adapt_fold_or_wait(&(struct adapt_share_question){
                                terms.rule, terms.most_folds, options, 2,
                                own->wants, own->rivals})
             .option == 0;
}

// First come, first served. Reorders the claims, and returns the least wait.
static uint64_t queue(struct adapt_claim *own,
                      const struct adapt_claim *claims[], uint32_t count,
                      uint64_t now, struct adapt_division *division) {
  if (own->state == ADAPT_CLAIM_TURN && now < own->until)
    return 0;
  enter(own, ADAPT_CLAIM_WAITING, 0, now);
  uint32_t ahead = 0;
  uint64_t wait = ADAPT_TURN_NS;
  for (uint32_t i = 0; i < count; i++) {
    const struct adapt_claim *other = claims[i];
    if (other == own || !takes_turns(other) || !adapt_are_rivals(own, other) ||
        (other->state == ADAPT_CLAIM_WAITING && other->since >= own->since))
      continue;
    claims[ahead++] = other;
    if (other->state == ADAPT_CLAIM_TURN)
      wait = adapt_least(wait, rest_of_turn(other, now));
  }
  claims[ahead] = own;
  adapt_divide_cores(claims, ahead + 1, division);
  bool fits = true;
  for (uint32_t i = 0; ahead && i <= ahead; i++)
    fits &= division->share[i] == claims[i]->wants;
  if (!fits && now - own->since < ADAPT_LONGEST_WAIT_NS)
    return wait;
  enter(own, ADAPT_CLAIM_TURN, own->wants, now);
  own->until = now + ADAPT_TURN_NS;
  return 0;
}

struct adapt_outlook adapt_take_stance(struct adapt_claim *own,
                                       const struct adapt_claim *claims[],
                                       uint32_t count, struct adapt_terms terms,
                                       uint64_t now,
                                       struct adapt_division *division) {
  struct adapt_outlook outlook = {.all_fixed = true};
  uint32_t share = own->wants;
  uint64_t wait = 0;
  own->rivals = 0;
  if (count > 1)
    adapt_divide_cores(claims, count, division);
  for (uint32_t i = 0; count > 1 && i < count; i++)
    if (claims[i] == own)
      share = (uint32_t)adapt_most(division->share[i], 1);
  for (uint32_t i = 0; share < own->wants && i < count; i++)
    if (claims[i] != own && adapt_are_rivals(own, claims[i])) {
      own->rivals++;
      outlook.all_fixed &= claims[i]->fixed;
      outlook.invited |= takes_turns(claims[i]);
      wait += terms.rule == ADAPT_RULE_AUTO ? ADAPT_TURN_NS
                                            : rest_of_turn(claims[i], now);
    }

  bool in_turn = own->state == ADAPT_CLAIM_TURN && now < own->until;
  if (own->rivals && !terms.never_waits &&
      (own->fixed ? terms.fixed_waits
                  : in_turn || prefers_waiting(own, share, wait, terms))) {
    outlook.wait_ns = queue(own, claims, count, now, division);
    return outlook;
  }
  uint32_t cpus = adapt_count_cpus(&own->cpus);
  if (own->load)
    share =
        (uint32_t)adapt_least(share, cpus > own->load ? cpus - own->load : 1);
  enter(own,
        share == own->wants ? ADAPT_CLAIM_FITS
        : own->fixed        ? ADAPT_CLAIM_CROWDED
                            : ADAPT_CLAIM_FOLDED,
        share, now);
  return outlook;
}

#include "cost-model/share/fold_or_wait.h"

#include "cost-model/trial.h"

enum { FRACTION_BITS = 16 };

static uint64_t sum(uint64_t a, uint64_t b) {
  return a + b < a ? UINT64_MAX : a + b;
}

static uint64_t product(uint64_t a, uint64_t b) {
  uint64_t result;
  return __builtin_mul_overflow(a, b, &result) ? UINT64_MAX : result;
}

static uint64_t scaled(uint64_t ns, uint32_t times, uint32_t over) {
  return sum(product(ns / over, times), ns % over * times / over);
}

// In fixed point. The logarithm is a straight line between powers of two.
static uint32_t speed_up(uint32_t cores) {
  if (cores <= 4)
    return cores << FRACTION_BITS;
  uint32_t octave = 31 - (uint32_t)__builtin_clz(cores);
  uint32_t mantissa = (uint32_t)((uint64_t)cores << FRACTION_BITS >> octave);
  return 2 * (((octave - 1) << FRACTION_BITS) + mantissa);
}

uint64_t adapt_folded_ns(uint64_t ns, uint32_t from, uint32_t to) {
  return from == to ? ns : scaled(ns, speed_up(from), speed_up(to));
}

// The formula starts from the largest measured size. Under `auto` it starts
// from the nearest one that is at least as large, if there is any.
static uint64_t run_ns(const struct adapt_share_question *question,
                       uint32_t option) {
  const struct adapt_share_option *options = question->options,
                                  *known = options;
  for (uint32_t i = 1; i < question->count; i++)
    if (!known->run_ns ||
        (question->rule == ADAPT_RULE_AUTO && options[i].run_ns && i <= option))
      known = &options[i];
  return adapt_folded_ns(known->run_ns, known->cores, options[option].cores);
}

// Each job behind is delayed by the wait, and then by the part of the machine's
// time that this job takes up. So a fold that is less than twice as slow gives
// the queue time back. A queued job counts twice, for later arrivals inherit
// its delay.
static uint64_t cost_to_queue(const struct adapt_share_question *question,
                              const struct adapt_share_option *option,
                              uint64_t run) {
  uint32_t machine =
      (uint32_t)adapt_most(question->machine_cores, option->cores);
  uint64_t delay = sum(option->wait_ns, scaled(run, option->cores, machine));
  return product(delay, 2 * (uint64_t)question->behind);
}

static bool is_allowed(const struct adapt_share_question *question,
                       uint32_t option) {
  const struct adapt_share_option *request = question->options;
  switch (question->rule) {
  case ADAPT_RULE_AUTO:
    return true;
  case ADAPT_RULE_ESTIMATE_FOLD:
    return request->wait_ns > 0;
  case ADAPT_RULE_RSR:
    return question->most_folds >= 32 || (uint64_t)request[option].cores
                                                 << question->most_folds >=
                                             request->cores;
  default:
    return false;
  }
}

static struct adapt_share_choice
priced(const struct adapt_share_question *question, uint32_t index) {
  const struct adapt_share_option *option = &question->options[index];
  uint64_t run = run_ns(question, index), cost = sum(run, option->wait_ns);
  bool is_auto = question->rule == ADAPT_RULE_AUTO;
  if (is_auto || question->rule == ADAPT_RULE_ESTIMATE_FOLD)
    cost = sum(cost, option->wait_ns);
  if (is_auto)
    cost = sum(cost, cost_to_queue(question, option, run));
  return (struct adapt_share_choice){index, run, cost};
}

struct adapt_share_choice
adapt_fold_or_wait(const struct adapt_share_question *question) {
  const struct adapt_share_option *options = question->options;
  struct adapt_share_choice best = priced(question, 0);
  for (uint32_t i = 1; i < question->count && is_allowed(question, i); i++) {
    struct adapt_share_choice other = priced(question, i);
    if (question->rule == ADAPT_RULE_RSR
            ? options[i].wait_ns < options[best.option].wait_ns
            : other.cost_ns < best.cost_ns)
      best = other;
  }
  return best;
}

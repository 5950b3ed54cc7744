// What a report says of one site: a region, a loop or a target, with two
// versions.
#ifndef ADAPT_REPORT_ROW_H
#define ADAPT_REPORT_ROW_H

#include "cost-model/advice.h"
#include "cost-model/trial.h"

#include <stddef.h>
#include <string.h>

// Serial and parallel, plain and look-ahead, or host and device.
enum { ADAPT_FIRST, ADAPT_SECOND, ADAPT_PAIR };

struct adapt_amount {
  uint64_t count, ns;
};

struct adapt_size_band {
  unsigned index; // as adapt_band_of gives it
  struct adapt_amount version[ADAPT_PAIR];
};

// What cannot be added up. Null or 0 where the report does not say.
struct adapt_account {
  char *class_name, *obstacle, *cause, *reason, *version_reason[ADAPT_PAIR];
  uint64_t threads, team, fork_ns, iteration_work, distance;
};

struct adapt_site_row {
  const struct adapt_site_kind *kind;
  char *file, *function;
  uint64_t line;
  unsigned hash; // of the three above, once merged
  struct adapt_account account;
  struct adapt_amount total[ADAPT_PAIR];
  struct adapt_size_band *band; // by rising index
  size_t bands;
};

// Reports give reasons in words. `text` may be null.
static inline bool adapt_is_reason(const char *text, enum adapt_reason reason) {
  return text && strcmp(text, adapt_reason_text(reason)) == 0;
}

// Saturates, so that a sum does not depend on its order.
static inline uint64_t adapt_sum(uint64_t a, uint64_t b) {
  return a + b < a ? UINT64_MAX : a + b;
}

static inline struct adapt_amount
adapt_both(const struct adapt_amount version[ADAPT_PAIR]) {
  return (struct adapt_amount){
      adapt_sum(version[ADAPT_FIRST].count, version[ADAPT_SECOND].count),
      adapt_sum(version[ADAPT_FIRST].ns, version[ADAPT_SECOND].ns)};
}

static inline double adapt_mean_ns(struct adapt_amount amount) {
  return amount.count ? (double)amount.ns / (double)amount.count : 0;
}

// The first band holds all the small sizes.
static inline double adapt_band_start(unsigned index) {
  return index ? (double)adapt_least_size(index) : 0;
}

#endif

#include "tools/report/timeline.h"

#include <string.h>

bool adapt_parse_steps(const char *text, struct adapt_steps *steps) {
  size_t length = strlen(text);
  if (length > ADAPT_STEPS)
    return false;
  *steps = (struct adapt_steps){0};
  uint8_t faults = 0;
  for (size_t i = 0; i < length; i++) {
    uint8_t digit = (uint8_t)(text[i] - '0');
    faults |= digit > ADAPT_WHOLE_SHARE && text[i] != '-';
    steps->step[i] = digit > ADAPT_WHOLE_SHARE ? 0 : digit + 1;
  }
  return !faults;
}

void adapt_coarsen(struct adapt_merged_timeline *timeline, unsigned log_step) {
  if (log_step <= timeline->log_step)
    return;
  struct adapt_merged_timeline coarse = {.log_step = log_step};
  for (uint64_t i = 0; i < ADAPT_STEPS; i++) {
    uint64_t to = i >> (log_step - timeline->log_step);
    coarse.samples[to] += timeline->samples[i];
    coarse.digits[to] += timeline->digits[i];
  }
  *timeline = coarse;
}

void adapt_add_steps(struct adapt_merged_timeline *timeline,
                     const struct adapt_steps *steps, unsigned log_step) {
  struct adapt_merged_timeline added = {.log_step = log_step};
  for (int i = 0; i < ADAPT_STEPS; i++) {
    added.samples[i] = steps->step[i] != 0;
    added.digits[i] = steps->step[i] - added.samples[i];
  }
  adapt_coarsen(timeline, log_step);
  adapt_coarsen(&added, timeline->log_step);
  for (int i = 0; i < ADAPT_STEPS; i++) {
    timeline->samples[i] += added.samples[i];
    timeline->digits[i] += added.digits[i];
  }
}

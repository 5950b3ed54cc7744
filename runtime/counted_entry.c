#include "runtime/counted_entry.h"

#include "runtime/clock.h"
#include "runtime/counter.h"
#include "runtime/record.h"

static struct adapt_counter counter;

// Not at the first entry, which may be on a worker that a library's constructor
// is waiting for: loading libpfm4 takes the loader's lock.
[[gnu::constructor(101)]] static void choose_counter(void) {
  if (!(adapt_stages_of(adapt_read_policy(ADAPT_POLICY_AUTO)) &
        ADAPT_RUN_TIME_MODEL))
    return;
  int saved = errno;
  const char *named = adapt_variable("ADAPT_COUNTER");
  if (!named || !adapt_spells(named, ADAPT_CPU_TIME_NAME)) {
    const char *cause = named ? adapt_choose_counter(&counter, named) : nullptr;
    if (!named || cause)
      adapt_choose_counter(&counter, ADAPT_INSTRUCTIONS);
    if (cause) {
      char values[160];
      snprintf(values, sizeof values,
               ADAPT_CPU_TIME_NAME
               ", the events that libpfm4 can count here (%s)",
               cause);
      adapt_complain(ADAPT_SHARED_BAD_COUNTER, "ADAPT_COUNTER", values,
                     *counter.event ? counter.event : ADAPT_CPU_TIME_NAME);
    }
  }
  adapt_note_counter(*counter.event ? counter.event : ADAPT_CPU_TIME_NAME);
  errno = saved;
}

// An event that was not calibrated is taken to count like instructions.
static struct adapt_thresholds
window_for(const struct adapt_calibration *measured,
           const struct adapt_counter *used, uint32_t threads) {
  if (measured && *used->event && strcmp(measured->counter, used->event) == 0)
    return adapt_costs_of(measured, threads).window[ADAPT_EVENTS];
  return *used->event && !used->is_clock
             ? adapt_costs_of(nullptr, threads).window[ADAPT_EVENTS]
             : adapt_costs_of(measured, threads).window[ADAPT_CPU_TIME];
}

void adapt_run_counted(struct adapt_entry *entry, struct adapt_team_plan plan,
                       struct adapt_lesson *lesson) {
  static const struct adapt_counter cpu_time;
  const struct adapt_counter *used = &counter;
  struct adapt_count count;
  if (!adapt_open_count(&count, used))
    adapt_open_count(&count, used = &cpu_time);
  plan.count = &count;
  uint64_t start = adapt_now();
  lesson->threads = adapt_run_in_parallel(entry, plan);
  lesson->ns = adapt_now() - start;
  adapt_close_count(&count);
  lesson->count = count.total;
  lesson->window =
      window_for(entry->region->calibration, used, lesson->threads);
}

#include "tools/policy/machine.h"

#include "cost-model/fit.h"
#include "cost-model/team_size.h"

enum { DISTURBANCE = 8 };

// On purpose not the formula of the built-in values.
static double fork_ns(struct adapt_modelled_machine machine, uint32_t threads) {
  return machine.fork_ns *
         (0.526 + 0.45 * log2f((float)threads) + 0.012 * threads);
}

double adapt_entry_ns(struct adapt_modelled_machine machine,
                      const struct adapt_traced_site *site,
                      const struct adapt_traced_entry *entry,
                      uint32_t threads) {
  if (threads == 1)
    return entry->serial_ns;
  double speedup = threads;
  if (site->streams)
    speedup = fmin(speedup, fmax(1.6, machine.cores / 4.0));
  return fork_ns(machine, threads) * (entry->disturbed ? DISTURBANCE : 1) +
         1.1 * entry->serial_ns / speedup;
}

double adapt_resize_ns(struct adapt_modelled_machine machine, uint32_t from,
                       uint32_t to) {
  return from == to ? 0 : 2 * fork_ns(machine, from > to ? from : to);
}

struct adapt_calibration
adapt_calibrate_model(struct adapt_modelled_machine machine, uint32_t seed) {
  enum { LOOPS = 8, SIZES = 32, POINTS = LOOPS * SIZES };
  struct adapt_dice dice = adapt_seeded(~seed);
  struct adapt_point estimated[POINTS], counted[POINTS];
  for (unsigned loop = 0; loop < LOOPS; loop++) {
    struct adapt_traced_site site = adapt_draw_site(&dice);
    for (unsigned size = 0; size < SIZES; size++) {
      struct adapt_traced_entry entry = {
          .serial_ns = 32 * exp2f((float)size / 2 + (float)loop / 16)};
      double speedup = entry.serial_ns /
                       adapt_entry_ns(machine, &site, &entry, machine.cores);
      estimated[loop * SIZES + size] =
          (struct adapt_point){entry.serial_ns * site.work_per_ns, speedup};
      counted[loop * SIZES + size] = (struct adapt_point){
          entry.serial_ns * site.instructions_per_ns / machine.cores, speedup};
    }
  }
  return (struct adapt_calibration){
      ADAPT_INSTRUCTIONS,
      1,
      {{machine.cores,
        (uint64_t)fork_ns(machine, machine.cores),
        adapt_fit_thresholds(estimated, POINTS).low,
        {[ADAPT_EVENTS] = adapt_fit_thresholds(counted, POINTS)}}}};
}

// Dynamic programming over the size of the latest team.
double adapt_oracle_ns(struct adapt_modelled_machine machine,
                       const struct adapt_trace *trace) {
  uint32_t sizes[ADAPT_TEAM_SIZES] = {machine.cores};
  unsigned count = 1;
  for (; sizes[count - 1] > 2; count++)
    sizes[count] = adapt_team_size(machine.cores, (uint8_t)count);
  double total[ADAPT_TEAM_SIZES] = {0},
         resize[ADAPT_TEAM_SIZES][ADAPT_TEAM_SIZES];
  for (unsigned to = 0; to < count; to++)
    for (unsigned from = 0; from < count; from++)
      resize[to][from] = adapt_resize_ns(machine, sizes[from], sizes[to]);
  double plain = 0;
  for (const struct adapt_traced_entry *entry = trace->entry;
       entry < trace->entry + trace->count; entry++) {
    if (entry->serial_ns < machine.fork_ns) {
      plain += entry->serial_ns;
      continue;
    }
    double next[ADAPT_TEAM_SIZES];
    for (unsigned to = 0; to < count; to++) {
      double before = total[to];
      for (unsigned from = 0; from < count; from++)
        before = fmin(before, total[from] + resize[to][from]);
      next[to] =
          fmin(total[to] + entry->serial_ns,
               before + adapt_entry_ns(machine, &trace->site[entry->site],
                                       entry, sizes[to]));
    }
    for (unsigned to = 0; to < count; to++)
      total[to] = next[to];
  }
  double best = INFINITY;
  for (unsigned to = 0; to < count; to++)
    best = fmin(best, total[to]);
  return plain + best;
}

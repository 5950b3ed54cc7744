#include "tools/offload/workload.h"

#include "cost-model/offload.h"
#include "cost-model/work.h"
#include "tools/dice.h"

#include <error.h>

enum { FEWEST = 16, MOST = 16 << 20, PHASES = 5, INTERRUPTED_ONE_IN = 200 };

static const struct kernel {
  double serial_ns, bytes; // of one element
  double speedup;          // on all of the host's cores
  bool complex, unknown_trips;
} streaming = {0.8, 24, 3, false, false}, medium = {20, 16, 7, false, false},
  heavy = {400, 16, 7.5, false, false}, branchy = {60, 12, 6, true, false},
  searching = {100, 12, 6, true, true};

static const struct workload {
  const struct kernel *kernel;
  uint32_t elements; // 0 for all from FEWEST to MOST
  bool grows, has_phases;
} workloads[ADAPT_TARGET_WORKLOADS] = {
    {&streaming, .elements = 256},
    {&medium, .elements = 4096},
    {&streaming, .elements = MOST},
    {&heavy, .elements = 1 << 20},
    {.kernel = &streaming},
    {.kernel = &heavy},
    {.kernel = &branchy},
    {&medium, .grows = true},
    {.kernel = &searching},
    {&medium, .elements = 1 << 20, .has_phases = true},
    {&medium, .has_phases = true}};

const char *const adapt_target_workloads[ADAPT_TARGET_WORKLOADS + 1] = {
    "tiny",         "small",       "stream",        "heavy",
    "mixed-stream", "mixed-heavy", "mixed-branchy", "growing",
    "unknown",      "phases",      "mixed-phases"};

// From 1 / most to most.
static double draw_factor(struct adapt_dice *dice, double most) {
  return pow(most, 2 * adapt_uniform(dice) - 1);
}

static double draw_elements(const struct workload *workload, double progress,
                            struct adapt_dice *dice) {
  if (workload->elements)
    return workload->elements;
  return floor(FEWEST * pow((double)MOST / FEWEST,
                            workload->grows ? progress : adapt_uniform(dice)));
}

struct adapt_target_trace adapt_make_target_trace(unsigned which,
                                                  uint32_t entries,
                                                  uint32_t seed, double noise) {
  const struct workload *workload = &workloads[which];
  const struct kernel *kernel = workload->kernel;
  struct adapt_dice dice = adapt_seeded(seed * ADAPT_TARGET_WORKLOADS + which);
  struct adapt_target_trace trace = {calloc(entries, sizeof *trace.entry),
                                     entries, 8000 * draw_factor(&dice, 2)};
  if (!trace.entry)
    error(EXIT_FAILURE, 0, "out of memory");
  double work_per_ns =
      ADAPT_WORK_PER_NS * draw_factor(&dice, kernel->unknown_trips ? 30 : 3);
  for (uint32_t i = 0; i < entries; i++) {
    struct adapt_target_entry *entry = &trace.entry[i];
    double progress = (double)i / entries;
    double elements = draw_elements(workload, progress, &dice);
    entry->serial_ns = elements * kernel->serial_ns;
    entry->facts = (struct adapt_entry_facts){
        .work = (uint64_t)(entry->serial_ns * work_per_ns),
        .cores = ADAPT_HOST_CORES,
        .bounded = !kernel->unknown_trips,
        .complex = kernel->complex,
        .bytes = (uint64_t)(elements * kernel->bytes)};
    if (adapt_is_under_a_launch(entry->facts))
      entry->facts.cores = 1;
    if (kernel->unknown_trips)
      entry->serial_ns *= draw_factor(&dice, 1.5);
    entry->parallel_ns = entry->serial_ns / kernel->speedup;
    entry->misreading = exp(noise * adapt_normal(&dice));
    if (noise > 0 && adapt_uniform(&dice) * INTERRUPTED_ONE_IN < 1)
      entry->interruption_ns = 2e6 * adapt_exponential(&dice);
    entry->device_busy = workload->has_phases && (int)(progress * PHASES) % 2;
  }
  return trace;
}

#include "tools/policy/trace.h"

#include "cost-model/work.h"

#include <error.h>

const char *const adapt_trace_names[ADAPT_TRACES + 1] = {
    "applu",     "hydro2d",   "mgrid", "su2cor", "swim",
    "multigrid", "shrinking", "mixed", "phases", "disturbed"};

// The loops and their mean entries are those of the paper's table 4 on two
// processors, and `flat` is from its table 5. The sizes give the loops that do
// not pay their published share of the serial time and, but for Swim, about
// that of the parallel time.
static const struct program {
  unsigned flat;
  struct group {
    unsigned loops, entries;
    double ns;
  } small, large;
} programs[] = {
    {18, {28, 16871, 96}, {27, 388, 480000}},
    {31, {34, 358, 82}, {52, 383, 8300}},
    {1, {1, 1042, 2500}, {10, 361, 144000}},
    {32, {15, 80893, 187}, {26, 7293, 41000}},
    {8, {3, 17, 100000}, {13, 31, 1460000}},
};

static double spread(struct adapt_dice *dice, double deviation) {
  return exp(deviation * adapt_normal(dice));
}

struct adapt_traced_site adapt_draw_site(struct adapt_dice *dice) {
  struct adapt_traced_site site = {.bounded = true, .flat = true};
  site.streams = adapt_uniform(dice) < 0.25;
  site.work_per_ns = ADAPT_WORK_PER_NS * spread(dice, 0.5);
  site.instructions_per_ns = 8 * spread(dice, 0.3);
  return site;
}

static struct adapt_traced_site *add_site(struct adapt_trace *trace) {
  trace->site[trace->sites] = adapt_draw_site(&trace->dice);
  return &trace->site[trace->sites++];
}

static void add_sites(struct adapt_trace *trace, unsigned count,
                      unsigned flat) {
  for (unsigned i = 0; i < count; i++)
    add_site(trace)->flat = i < flat;
}

static struct adapt_traced_entry *enter(struct adapt_trace *trace, size_t site,
                                        double ns) {
  if (trace->count == trace->room) {
    trace->room = 2 * trace->room + 1024;
    trace->entry =
        reallocarray(trace->entry, trace->room, sizeof *trace->entry);
    if (!trace->entry)
      error(EXIT_FAILURE, 0, "out of memory");
  }
  struct adapt_dice *dice = &trace->dice;
  struct adapt_traced_entry *entry = &trace->entry[trace->count++];
  *entry = (struct adapt_traced_entry){.serial_ns = (float)ns,
                                       .site = (uint8_t)site};
  entry->misreading = (float)spread(dice, trace->noise);
  if (adapt_uniform(dice) < trace->noise / 50)
    entry->interruption_ns = (float)(50000 * adapt_exponential(dice));
  return entry;
}

// Each site's entries are spread evenly over the run.
static void interleave(struct adapt_trace *trace,
                       const struct program *program) {
  double ns[ADAPT_MOST_TRACED_SITES], due[ADAPT_MOST_TRACED_SITES];
  unsigned sites = program->small.loops + program->large.loops;
  unsigned steps =
      (unsigned)fmax(program->small.entries, program->large.entries);
  add_sites(trace, sites, program->flat);
  for (unsigned i = 0; i < sites; i++) {
    // The mean of the spread is the square root of e.
    ns[i] = (i < program->small.loops ? program->small : program->large).ns *
            spread(&trace->dice, 1) / exp(0.5);
    due[i] = adapt_uniform(&trace->dice);
    trace->site[i].bounded =
        trace->site[i].flat || adapt_uniform(&trace->dice) > 0.2;
  }
  for (unsigned step = 0; step < steps; step++)
    for (unsigned i = 0; i < sites; i++) {
      due[i] +=
          (i < program->small.loops ? program->small : program->large).entries /
          (double)steps;
      if (due[i] >= 1) {
        due[i]--;
        enter(trace, i, ns[i]);
      }
    }
}

// V-cycles: the same few sites on every level of a two-dimensional grid.
static void multigrid(struct adapt_trace *trace) {
  enum { SITES = 4, LEVELS = 9 };
  add_sites(trace, SITES, 1);
  for (unsigned cycle = 0; cycle < 2000; cycle++)
    for (int at = 1 - LEVELS; at < LEVELS; at++)
      for (unsigned site = 0; site < SITES; site++)
        enter(trace, site, (20.0 + 10 * site) * pow(4, abs(at)));
}

// Factorisations: a column, a row and the trailing block, which shrink to
// nothing.
static void shrinking(struct adapt_trace *trace) {
  add_sites(trace, 3, 2);
  for (unsigned matrix = 0; matrix < 100; matrix++)
    for (unsigned n = 800; n > 0; n--) {
      enter(trace, 0, 2.0 * n);
      enter(trace, 1, 6.0 * n);
      enter(trace, 2, 0.5 * n * n);
    }
}

// A library's routines, called at any size from 50 ns to 1 ms.
static void mixed(struct adapt_trace *trace) {
  enum { SITES = 8 };
  add_sites(trace, SITES, SITES / 2);
  for (unsigned i = 0; i < 200000; i++) {
    size_t site = (size_t)(SITES * adapt_uniform(&trace->dice));
    enter(trace, site, 50 * pow(20000, adapt_uniform(&trace->dice)));
  }
}

// Sizes that are not known on entry, and change all at once.
static void phases(struct adapt_trace *trace) {
  enum { SITES = 6 };
  for (unsigned site = 0; site < SITES; site++)
    *add_site(trace) = (struct adapt_traced_site){.instructions_per_ns = 8};
  for (unsigned phase = 0; phase < 8; phase++) {
    double ns[SITES];
    for (unsigned site = 0; site < SITES; site++)
      ns[site] = (phase % 2 ? 100000 : 400) * spread(&trace->dice, 1);
    for (unsigned step = 0; step < (phase % 2 ? 2000 : 20000); step++)
      for (unsigned site = 0; site < SITES; site++)
        enter(trace, site, ns[site]);
  }
}

// Steady sizes around the crossover, on a machine that is busy at times.
static void disturbed(struct adapt_trace *trace) {
  enum { SITES = 12, STEPS = 50000 };
  add_sites(trace, SITES, SITES / 2);
  for (unsigned step = 0; step < STEPS; step++)
    for (unsigned site = 0; site < SITES; site++)
      enter(trace, site, 500 * pow(1.6, site))->disturbed =
          step * 5 / STEPS % 2;
}

void adapt_make_trace(struct adapt_trace *trace, unsigned which, uint32_t seed,
                      double noise) {
  static void (*const others[])(struct adapt_trace *) = {
      multigrid, shrinking, mixed, phases, disturbed};
  enum { PROGRAMS = sizeof programs / sizeof *programs };
  *trace = (struct adapt_trace){
      .dice = adapt_seeded(seed * ADAPT_TRACES + which), .noise = noise};
  if (which < PROGRAMS)
    interleave(trace, &programs[which]);
  else
    others[which - PROGRAMS](trace);
}

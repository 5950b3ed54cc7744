#include "tools/calibrate/summary.h"

#include "tools/calibrate/machine_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// So that it can be pasted into a shell.
static void put_word(FILE *out, const char *word) {
  bool plain = true;
  for (const char *c = word; *c; c++)
    plain &= isalnum((unsigned char)*c) || strchr("+,-./:=@_", *c);
  fputs(plain ? "" : "'", out);
  for (const char *c = word; *c; c++)
    if (iscntrl((unsigned char)*c))
      fprintf(out, "'$'\\%03o''", *c);
    else
      fprintf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
  fputs(plain ? "" : "'", out);
}

void adapt_print_summary(const char *path, const struct adapt_setup *setup,
                         const struct adapt_scatter *teams, size_t count) {
  bool is_file = adapt_is_plain_file(path);
  FILE *out = is_file ? stdout : stderr;
  const char *event = setup->counter.event;
  fprintf(out, "threads   fork ns  static work    T_L ns    T_H ns%s\n",
          *event ? "  T_L events  T_H events" : "");
  for (size_t i = 0; i < count; i++) {
    const struct adapt_team_costs *costs = &teams[i].costs;
    const struct adapt_thresholds *window = costs->window;
    fprintf(out,
            "%7" PRIu64 " %9" PRIu64 " %12" PRIu64 " %9" PRIu64 " %9" PRIu64,
            costs->threads, costs->fork_ns, costs->static_work,
            window[ADAPT_CPU_TIME].low, window[ADAPT_CPU_TIME].high);
    if (*event)
      fprintf(out, " %11" PRIu64 " %11" PRIu64, window[ADAPT_EVENTS].low,
              window[ADAPT_EVENTS].high);
    fputc('\n', out);
  }
  if (*event)
    fprintf(out, "The event is %s.\n", event);
  fputs("Compile with -mllvm -adapt-machine=", out);
  put_word(out, is_file ? path : "FILE");
  fputc('\n', out);
}

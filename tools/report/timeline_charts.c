#include "tools/report/charts.h"
#include "tools/report/documents.h"
#include "tools/report/markup.h"
#include "tools/report/wording.h"

#include <math.h>

// All strips share one axis: that of the longest process.
struct axis {
  unsigned log_step, steps;
};

static void cover(struct axis *axis,
                  const struct adapt_merged_timeline *timeline) {
  struct adapt_merged_timeline coarse = *timeline;
  adapt_coarsen(&coarse, axis->log_step);
  for (unsigned step = axis->steps; step < ADAPT_STEPS; step++)
    if (coarse.samples[step])
      axis->steps = step + 1;
}

static struct axis axis_of(const struct adapt_findings *findings) {
  uint64_t step_ns = 1, ns = 0;
  for (guint i = 0; i < findings->processes->len; i++) {
    const struct adapt_process_facts *process =
        &g_array_index(findings->processes, struct adapt_process_facts, i);
    step_ns = adapt_most(step_ns, process->step_ns);
    ns = adapt_most(ns, process->ns);
  }
  struct axis axis = {(unsigned)__builtin_ctzll(step_ns),
                      (unsigned)MIN(ns / step_ns, ADAPT_STEPS - 1) + 1};
  for (int kind = 0; kind < ADAPT_KINDS; kind++)
    for (guint i = 0; i < findings->sites[kind]->len; i++) {
      const struct adapt_merged *site = findings->sites[kind]->pdata[i];
      if (site->has_timeline)
        cover(&axis, &site->timeline);
    }
  return axis;
}

static void draw_heading(FILE *out, const struct adapt_site_kind *kind,
                         struct axis axis) {
  enum { TICKS = 4 };
  fprintf(out,
          "<p class='key'><i class='first'></i>%s <i class='second'></i>%s "
          "<i></i>no entry</p>\n<table class='timelines'><tr><th>%s</th>"
          "<th><div class='ticks'>",
          kind->version_name[ADAPT_FIRST], kind->version_name[ADAPT_SECOND],
          kind->noun);
  for (int tick = 0; tick <= TICKS; tick++)
    fprintf(out, "<span>%s</span>",
            adapt_duration(ldexp(axis.steps, (int)axis.log_step) * tick / TICKS)
                .text);
  fputs("</div></th></tr>\n", out);
}

// Each step is a bar, split by the share of each version.
static void draw_strip(FILE *out, const struct adapt_merged *site,
                       struct axis axis) {
  struct adapt_merged_timeline timeline = site->timeline;
  adapt_coarsen(&timeline, axis.log_step);
  g_autofree char *name =
      adapt_place(site->row.file, site->row.line, site->row.function);
  ADAPT_MARKUP(out, "<tr><td class='name'>%s</td>", name);
  fprintf(out, "<td><svg viewBox='0 0 %u %d' preserveAspectRatio='none'>",
          axis.steps, ADAPT_WHOLE_SHARE);
  for (int version = 0; version < ADAPT_PAIR; version++) {
    fprintf(out, "<path class='%s' d='", version ? "second" : "first");
    for (unsigned step = 0; step < axis.steps; step++) {
      if (!timeline.samples[step])
        continue;
      double share = (double)timeline.digits[step] / timeline.samples[step];
      if (version ? share > 0 : share < ADAPT_WHOLE_SHARE)
        fprintf(out, "M%u %.2gh1V%dh-1z", step, share,
                version ? 0 : ADAPT_WHOLE_SHARE);
    }
    fputs("'/>", out);
  }
  fputs("</svg></td></tr>\n", out);
}

void adapt_draw_timelines(FILE *out, const struct adapt_findings *findings,
                          size_t most) {
  struct axis axis = axis_of(findings);
  bool any = false;
  for (int kind = 0; kind < ADAPT_KINDS; kind++) {
    const GPtrArray *sites = findings->sites[kind];
    size_t offered = 0;
    for (guint i = 0; i < sites->len; i++) {
      const struct adapt_merged *site = sites->pdata[i];
      if (!site->has_timeline || offered++ >= most)
        continue;
      if (offered == 1)
        draw_heading(out, &adapt_kinds[kind], axis);
      draw_strip(out, site, axis);
    }
    if (offered)
      fputs("</table>\n", out);
    if (offered > most)
      fprintf(out, "<p class='note'>%s more; --charts=N draws more.</p>\n",
              adapt_count(offered - most).text);
    any |= offered > 0;
  }
  fputs(any ? "<p class='note'>Time runs from the start of each process. A "
              "split bar shows the share of entries in each version.</p>\n"
            : "<p>The files have no timelines.</p>\n",
        out);
}

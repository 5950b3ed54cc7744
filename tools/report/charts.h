// The parts of the page that are drawn. Each says so if it has nothing to draw.
#ifndef ADAPT_REPORT_CHARTS_H
#define ADAPT_REPORT_CHARTS_H

#include "tools/report/findings.h"

#include <stdio.h>

// These show at most `most` sites of each kind, the longest first.
void adapt_draw_sizes(FILE *out, const struct adapt_findings *findings,
                      size_t most);
void adapt_draw_timelines(FILE *out, const struct adapt_findings *findings,
                          size_t most);

void adapt_draw_calibration(FILE *out, const struct adapt_findings *findings);

#endif

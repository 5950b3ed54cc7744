#ifndef ADAPT_TOOLS_CALIBRATE_SUMMARY_H
#define ADAPT_TOOLS_CALIBRATE_SUMMARY_H

#include "tools/calibrate/scatter.h"

// The table of thresholds, and the flag to use.
void adapt_print_summary(const char *path, const struct adapt_setup *setup,
                         const struct adapt_scatter *teams, size_t count);

#endif

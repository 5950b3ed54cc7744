#ifndef ADAPT_TOOLS_CALIBRATE_TIMING_H
#define ADAPT_TOOLS_CALIBRATE_TIMING_H

#include "tools/calibrate/loops.h"

// One sample of the nanoseconds that a call takes, in a run of such calls.
double adapt_time_kernel(adapt_kernel *kernel, long iterations);

#endif

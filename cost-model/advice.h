// What the user is told about each obstacle and decision, in remarks and
// reports.
#ifndef ADAPT_ADVICE_H
#define ADAPT_ADVICE_H

#include "cost-model/effects.h"
#include "cost-model/trial.h"

#ifdef __cplusplus
extern "C" {
#endif

// The remark's stable name.
const char *adapt_obstacle_name(enum adapt_effect obstacle);

const char *adapt_obstacle_remedy(enum adapt_effect obstacle);

// `adapt report` knows a reason by these words, also in older reports.
const char *adapt_reason_text(enum adapt_reason reason);

#ifdef __cplusplus
}
#endif
#endif

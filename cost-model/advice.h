// What the user is told about each obstacle of effects.h, in remarks and by
// `adapt report`.
#ifndef ADAPT_ADVICE_H
#define ADAPT_ADVICE_H

#include "cost-model/effects.h"

#ifdef __cplusplus
extern "C" {
#endif

// The remark's stable name.
const char *adapt_obstacle_name(enum adapt_effect obstacle);

const char *adapt_obstacle_remedy(enum adapt_effect obstacle);

#ifdef __cplusplus
}
#endif
#endif

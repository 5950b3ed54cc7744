// The YAML that -fsave-optimization-record writes: a document for each remark.
#ifndef ADAPT_REPORT_RECORDS_H
#define ADAPT_REPORT_RECORDS_H

#include "tools/report/decisions.h"
#include "tools/source.h"

// Adds a decision for each remark of Adapt's loop passes.
// Returns a fault, for g_free, or null.
char *adapt_read_records(struct adapt_source *source,
                         struct adapt_decision_set *decisions);

#endif

// A few sentences on the whole run.
#ifndef ADAPT_REPORT_SUMMARY_H
#define ADAPT_REPORT_SUMMARY_H

#include "tools/report/findings.h"

// The array owns its strings, which have no control character.
GPtrArray *adapt_summarise(const struct adapt_findings *findings);

#endif

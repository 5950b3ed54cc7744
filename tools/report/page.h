// The findings as one HTML page, which needs no script and no other file.
#ifndef ADAPT_REPORT_PAGE_H
#define ADAPT_REPORT_PAGE_H

#include "tools/report/tables.h"

#include <stdio.h>

void adapt_write_page(FILE *out, const struct adapt_findings *findings,
                      struct adapt_tables tables, size_t most_charts);

#endif

// Prints the records as a table or as JSON; docs/report.md has the format.
#ifndef ADAPT_REPORT_H
#define ADAPT_REPORT_H

#include "runtime/record.h"

bool adapt_reports_to_file(const char *destination);

// A child of fork() does not overwrite its parent's file.
void adapt_write_report(const struct adapt_journal *journal);

#endif

// Prints the records as a table or as JSON; docs/report.md has the format.
#ifndef ADAPT_REPORT_H
#define ADAPT_REPORT_H

#include "runtime/record.h"

// `destination` is the value of ADAPT_REPORT, relative to `directory`. A child
// of fork() does not overwrite its parent's file.
void adapt_write_report(const struct adapt_record *records,
                        enum adapt_policy policy, const char *directory,
                        const char *destination, bool in_child);

#endif

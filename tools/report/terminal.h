// The tables in aligned columns on standard output.
#ifndef ADAPT_REPORT_TERMINAL_H
#define ADAPT_REPORT_TERMINAL_H

#include "tools/report/tables.h"

void adapt_print_tables(struct adapt_tables tables);

#endif

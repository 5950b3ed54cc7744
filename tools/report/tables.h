// The findings as tables of text, which the terminal and the page both show. No
// string has a control character.
#ifndef ADAPT_REPORT_TABLES_H
#define ADAPT_REPORT_TABLES_H

#include "tools/report/findings.h"

enum { ADAPT_MOST_CELLS = 7, ADAPT_MOST_DETAILS = 2 };

struct adapt_table_line {
  char *name;
  char *cell[ADAPT_MOST_CELLS], *detail[ADAPT_MOST_DETAILS]; // null for none
};

struct adapt_table {
  const char *title, *subject;
  // The lists end at their first null.
  const char *heading[ADAPT_MOST_CELLS + 1], *detail[ADAPT_MOST_DETAILS + 1];
  GArray *lines; // struct adapt_table_line; never empty
  GPtrArray *notes;
};

struct adapt_tables {
  GPtrArray *summary; // sentences
  GArray *tables;     // struct adapt_table
};

struct adapt_tables adapt_make_tables(const struct adapt_findings *findings,
                                      size_t most_lines);
void adapt_free_tables(struct adapt_tables tables);

#endif

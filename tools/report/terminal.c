// The name comes last, because it may be of any length.
#include "tools/report/terminal.h"

#include <stdio.h>
#include <unistd.h>

struct style {
  const char *strong, *faint, *plain;
};

static struct style style_of_stdout(void) {
  const char *refusal = getenv("NO_COLOR");
  if (!isatty(STDOUT_FILENO) || (refusal && *refusal) ||
      g_strcmp0(getenv("TERM"), "dumb") == 0)
    return (struct style){"", "", ""};
  return (struct style){"\33[1m", "\33[2m", "\33[0m"};
}

static void print_cells(const char *const *cells, const int *widths) {
  for (int i = 0; widths[i]; i++)
    printf("%*s  ", widths[i], cells[i]);
}

static void print_line(const struct adapt_table *table,
                       const struct adapt_table_line *line, const int *widths,
                       struct style style) {
  print_cells((const char *const *)line->cell, widths);
  fputs(line->name, stdout);
  for (int i = 0; i < ADAPT_MOST_DETAILS && line->detail[i]; i++)
    if (table->detail[1])
      printf("\n%*s  %s: %s", widths[0], "", table->detail[i], line->detail[i]);
    else
      printf("%s: %s%s", style.faint, line->detail[i], style.plain);
  putchar('\n');
}

static void print_table(const struct adapt_table *table, struct style style) {
  enum { WIDEST = 32 };
  const struct adapt_table_line *lines = (void *)table->lines->data;
  int widths[ADAPT_MOST_CELLS + 1] = {0};
  for (int column = 0; table->heading[column]; column++) {
    size_t width = strlen(table->heading[column]);
    for (guint i = 0; i < table->lines->len; i++)
      width = adapt_most(width, strlen(lines[i].cell[column]));
    widths[column] = (int)MIN(width, WIDEST);
  }
  printf("\n%s%s\n", style.strong, table->title);
  print_cells(table->heading, widths);
  printf("%s%s\n", table->subject, style.plain);
  for (guint i = 0; i < table->lines->len; i++)
    print_line(table, &lines[i], widths, style);
  for (guint i = 0; i < table->notes->len; i++)
    puts(table->notes->pdata[i]);
}

void adapt_print_tables(struct adapt_tables tables) {
  struct style style = style_of_stdout();
  for (guint i = 0; i < tables.summary->len; i++)
    puts(tables.summary->pdata[i]);
  for (guint i = 0; i < tables.tables->len; i++)
    print_table(&g_array_index(tables.tables, struct adapt_table, i), style);
}

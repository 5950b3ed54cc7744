// Names and numbers as the reader sees them.
#ifndef ADAPT_REPORT_WORDING_H
#define ADAPT_REPORT_WORDING_H

#include "tools/report/row.h"

#include <glib.h>

// Formats as printf does, and spells out control characters, changes of writing
// direction and bytes that are not UTF-8. For g_free.
G_GNUC_PRINTF(1, 2) char *adapt_visible(const char *format, ...);

// "file:line function", of which any part may be empty or 0. For g_free.
char *adapt_place(const char *file, uint64_t line, const char *function);

struct adapt_words {
  char text[64];
};

struct adapt_words adapt_duration(double ns);
struct adapt_words adapt_count(uint64_t count);
// Two digits, as in 4.1k.
struct adapt_words adapt_rounded(double size);
// Only nothing is 0%, and only everything 100%.
struct adapt_words adapt_share(uint64_t part, uint64_t whole);
// The size at which the site switches, with its unit.
struct adapt_words adapt_switch_size(const struct adapt_site_row *row);

#endif

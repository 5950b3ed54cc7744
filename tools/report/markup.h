// Writes HTML in which the arguments stay text.
#ifndef ADAPT_REPORT_MARKUP_H
#define ADAPT_REPORT_MARKUP_H

#include <glib.h>
#include <stdio.h>

// As fprintf, but what the arguments add is escaped.
#define ADAPT_MARKUP(out, ...)                                                 \
  do {                                                                         \
    g_autofree char *markup_ = g_markup_printf_escaped(__VA_ARGS__);           \
    fputs(markup_, out);                                                       \
  } while (0)

#endif

#include "tools/report/wording.h"

#include "tools/report/crossover.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool is_invisible(gunichar c) {
  return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

char *adapt_visible(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  GString *shown = g_string_new("");
  for (const char *at = text; *at;) {
    gunichar c = g_utf8_get_char_validated(at, -1);
    if (!g_unichar_validate(c)) {
      g_string_append_printf(shown, "\\x%02x", (unsigned char)*at++);
      continue;
    }
    if (is_invisible(c))
      g_string_append_printf(shown, "\\u%04x", c);
    else
      g_string_append_unichar(shown, c);
    at = g_utf8_next_char(at);
  }
  return g_string_free(shown, false);
}

char *adapt_place(const char *file, uint64_t line, const char *function) {
  char number[24] = "";
  if (line)
    snprintf(number, sizeof number, ":%" PRIu64, line);
  return adapt_visible("%s%s%s%s", *file ? file : "?", number,
                       *function ? " " : "", function);
}

G_GNUC_PRINTF(1, 2) static struct adapt_words words(const char *format, ...) {
  struct adapt_words result;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  return result;
}

// Divides by 1000 until the value is below `limit`, at most `most` times.
static int thousands(double *value, double limit, int most) {
  int times = 0;
  for (; times < most && fabs(*value) >= limit; times++)
    *value /= 1000;
  return times;
}

struct adapt_words adapt_duration(double ns) {
  static const char *const units[] = {"ns", "us", "ms", "s"};
  if (fabs(ns) < 0.5)
    return words("0");
  int unit = thousands(&ns, 999.5, 3);
  int decimals = !unit || fabs(ns) >= 99.95 ? 0 : fabs(ns) >= 9.995 ? 1 : 2;
  return words("%.*f %s", decimals, ns, units[unit]);
}

struct adapt_words adapt_count(uint64_t count) {
  return count < 1000 ? words("%" PRIu64, count)
                      : words("%s,%03" PRIu64, adapt_count(count / 1000).text,
                              count % 1000);
}

struct adapt_words adapt_rounded(double size) {
  static const char *const prefixes[] = {"", "k", "M", "G", "T"};
  int prefix = thousands(&size, 995, 4);
  return words("%.*f%s", prefix && size < 9.95,
               size < 100 ? size : 10 * round(size / 10), prefixes[prefix]);
}

struct adapt_words adapt_share(uint64_t part, uint64_t whole) {
  double percent = part ? 100.0 * (double)part / (double)whole : 0;
  if (part && percent < 1)
    return words("<1%%");
  return part < whole && percent > 99 ? words(">99%%")
                                      : words("%.0f%%", percent);
}

struct adapt_words adapt_switch_size(const struct adapt_site_row *row) {
  struct adapt_crossover crossover = adapt_find_crossover(row);
  if (crossover.pattern != ADAPT_SWITCHES)
    return words(crossover.pattern == ADAPT_MIXED ? "mixed" : "-");
  double iteration = adapt_iteration_size(row);
  const char *unit = iteration ? "iter" : "work";
  struct adapt_words low =
      adapt_rounded(fmax(1, crossover.low / fmax(iteration, 1)));
  struct adapt_words high =
      adapt_rounded(fmax(1, crossover.high / fmax(iteration, 1)));
  return strcmp(low.text, high.text) == 0
             ? words("~%s %s", high.text, unit)
             : words("%s-%s %s", low.text, high.text, unit);
}

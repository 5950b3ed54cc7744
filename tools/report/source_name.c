#include "tools/report/source_name.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

// A name can be exponentially longer than its symbol.
enum { MOST_NAME_BYTES = 1 << 20 };

struct name {
  GString *text;
  jmp_buf too_long;
};

// From libsupc++: __cxa_demangle, in pieces. It allocates nothing, so it may be
// left halfway.
int __gcclibcxx_demangle_callback(const char *symbol,
                                  void (*take)(const char *piece, size_t size,
                                               void *state),
                                  void *state);

static void append(const char *piece, size_t size, void *state) {
  struct name *name = state;
  if (g_string_append_len(name->text, piece, (gssize)size)->len >
      MOST_NAME_BYTES)
    longjmp(name->too_long, 1);
}

static bool demangle(const char *symbol, GString *text) {
  struct name name = {.text = text};
  if (setjmp(name.too_long))
    return false;
  return __gcclibcxx_demangle_callback(symbol, append, &name) == 0;
}

char *adapt_source_name(const char *symbol) {
  g_autofree char *whole = g_strndup(symbol, strcspn(symbol, "."));
  g_autoptr(GString) full = g_string_new("");
  if (!g_str_has_prefix(whole, "_Z") || !demangle(whole, full))
    return g_strdup(whole);
  const char *end = strrchr(full->str, ')');
  for (int depth = 0; end && end > full->str; end--) {
    depth += (*end == ')') - (*end == '(');
    if (!depth)
      return g_strndup(full->str, (size_t)(end - full->str));
  }
  return g_strdup(full->str);
}

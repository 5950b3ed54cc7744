#include "runtime/text.h"

#include "runtime/libc.h"

#include <stdarg.h>

void adapt_print(struct adapt_text *text, const char *format, ...) {
  while (!text->failed) {
    size_t spare = text->room - text->size;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(spare ? text->bytes + text->size : nullptr, spare,
                           format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < spare) {
      text->size += (size_t)length;
      return;
    }
    text->room = 2 * (text->size + (size_t)length + 1);
    char *larger = length < 0 ? nullptr : realloc(text->bytes, text->room);
    text->failed = !larger;
    text->bytes = larger ? larger : text->bytes;
  }
}

bool adapt_write_to_stderr(const struct adapt_text *text) {
  for (size_t done = 0; !text->failed && done < text->size;) {
    ssize_t written =
        write(STDERR_FILENO, text->bytes + done, text->size - done);
    if (written <= 0)
      return false;
    done += (size_t)written;
  }
  return !text->failed;
}

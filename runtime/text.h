// Text that is built in memory and then written in one piece.
#ifndef ADAPT_TEXT_H
#define ADAPT_TEXT_H

#include <stddef.h>

// Starts zeroed. The owner frees `bytes`.
struct adapt_text {
  char *bytes; // ended by a NUL
  size_t size, room;
  bool failed; // for lack of memory; nothing more is added
};

__attribute__((format(printf, 2, 3))) void adapt_print(struct adapt_text *text,
                                                       const char *format, ...);

// Bypasses the host's stream and its buffer.
bool adapt_write_to_stderr(const struct adapt_text *text);

#endif

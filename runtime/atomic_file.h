#ifndef ADAPT_ATOMIC_FILE_H
#define ADAPT_ATOMIC_FILE_H

#include <stddef.h>

// A device, pipe or open descriptor such as /dev/stdout.
bool adapt_is_stream(const char *path);

// Readers see the old file or the whole new one. A stream is appended to
// instead. Sets errno on failure.
// A static program that has no rename() gets the file written in place.
bool adapt_replace_file(const char *path, const char *text, size_t size);

#endif

// Streams JSON into structs, by a table of fields. Members may come in any
// order; unknown ones are skipped, and null is the same as missing. All items
// of a list pass through the same storage, from which `finish` takes them.
#ifndef ADAPT_REPORT_JSON_H
#define ADAPT_REPORT_JSON_H

#include "tools/source.h"

enum adapt_json_type {
  ADAPT_JSON_TEXT,    // char *, for g_free
  ADAPT_JSON_WHOLE,   // uint64_t
  ADAPT_JSON_REAL,    // double, not negative
  ADAPT_JSON_SECONDS, // uint64_t, in nanoseconds
  ADAPT_JSON_OBJECT,
  ADAPT_JSON_LIST,  // its one member describes every item
  ADAPT_JSON_TUPLE, // a list with a member for each position
};

struct adapt_json_field {
  const char *name;
  enum adapt_json_type type;
  bool required;
  size_t offset; // from the storage of the field that holds it
  const struct adapt_json_field *members; // at most 32, then an empty one
  // Runs at the end of an object or tuple. Returns a fault, for g_free, or
  // null.
  char *(*finish)(void *storage, const void *argument);
  const void *argument;
};

// Reads one value after another. Returns a fault, for g_free, or null. The
// root's `finish` runs even after a fault in a member, and its own fault wins:
// a file of another format is refused as such, wherever it names its format.
char *adapt_read_json(struct adapt_source *source,
                      const struct adapt_json_field *root, void *storage);

#endif

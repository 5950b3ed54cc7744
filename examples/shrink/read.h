// Points from delimited text, one to a line.
#ifndef SHRINK_READ_H
#define SHRINK_READ_H

#include "graph.h"

// Zero in any member leaves it to the file.
struct dialect {
  long skipped_lines;
  char delimiter;
  // Counted from 1.
  int first_column, last_column;
};

// Returns at least one point, or ends the program with a message. The path "-"
// is standard input.
struct points read_points(const char *path, struct dialect dialect);

#endif

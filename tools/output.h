// Writers use stdio unchecked, and find out here whether all went well. A
// failure ends the process with status 1 and a message that names the file.
#ifndef ADAPT_TOOLS_OUTPUT_H
#define ADAPT_TOOLS_OUTPUT_H

#include <stdio.h>

// "-" is standard output, which stays open until the exit.
FILE *adapt_open_output(const char *path);
void adapt_close_output(FILE *file, const char *name);

// Where the tables go that accompany `output`, which may be null.
static inline FILE *adapt_tables_beside(const FILE *output) {
  return output == stdout ? stderr : stdout;
}

// For atexit.
void adapt_close_stdout(void);

#endif

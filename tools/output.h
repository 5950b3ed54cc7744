// Writers use stdio unchecked, and find out here whether all went well. A
// failure ends the process with status 1 and a message that names the file.
#ifndef ADAPT_TOOLS_OUTPUT_H
#define ADAPT_TOOLS_OUTPUT_H

#include <stdio.h>

FILE *adapt_open_output(const char *path);
void adapt_close_output(FILE *file, const char *name);

// For atexit.
void adapt_close_stdout(void);

#endif

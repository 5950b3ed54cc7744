// Writes the machine file. The path "-" is standard output. A failure ends the
// process with a message, and leaves an existing file as it was.
#ifndef ADAPT_TOOLS_CALIBRATE_MACHINE_FILE_H
#define ADAPT_TOOLS_CALIBRATE_MACHINE_FILE_H

#include "tools/calibrate/scatter.h"

// False for standard output, a pipe or a device.
bool adapt_is_plain_file(const char *path);

// Finds the failures that can be known before measuring.
void adapt_check_destination(const char *path);

void adapt_write_machine_file(const char *path, const struct adapt_setup *setup,
                              const struct adapt_scatter *teams, size_t count);

#endif

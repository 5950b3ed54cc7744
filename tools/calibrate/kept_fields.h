// What a calibration keeps of the machine file that it replaces.
#ifndef ADAPT_TOOLS_CALIBRATE_KEPT_FIELDS_H
#define ADAPT_TOOLS_CALIBRATE_KEPT_FIELDS_H

#include "cost-model/calibration.h"
#include "runtime/text.h"

struct adapt_kept_fields {
  // Every field but the format, the version and the calibration, as the user
  // wrote it. Each has a line break before it and a comma after it.
  struct adapt_text text;
  bool has_name;
};

// A missing or empty file has none. One that may not be replaced ends the
// process with the reason.
struct adapt_kept_fields adapt_read_kept_fields(const char *path);

#endif

// The runtime's version and files, which the plugin carries.
#ifndef ADAPT_PASS_EMBEDDED_H
#define ADAPT_PASS_EMBEDDED_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming)
struct adapt_file {
  const void *bytes;
  size_t size;
};

extern const char adapt_runtime_version[];
extern const struct adapt_file adapt_loops_bitcode, adapt_loops_object,
    adapt_regions_bitcode, adapt_regions_object;
// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif

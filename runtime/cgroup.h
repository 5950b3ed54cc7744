// The CPU quota of the process's control groups, which libomp ignores.
#ifndef ADAPT_CGROUP_H
#define ADAPT_CGROUP_H

#include <stdint.h>

// The least quota of the process's group and its parents, in version 1 or 2,
// rounded up to whole cores; UINT32_MAX if there is none. `root` goes in front
// of every path, and is empty outside tests.
uint32_t adapt_quota_cores(const char *root);

#endif

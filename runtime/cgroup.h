// The CPU quota of the process's control groups, which libomp ignores.
#ifndef ADAPT_CGROUP_H
#define ADAPT_CGROUP_H

#include <stdint.h>

struct adapt_quota {
  uint32_t cores; // rounded up; UINT32_MAX if there is no quota
  uint64_t group; // the inode of the group that sets it, or 0
};

// The least quota of the process's group and its parents, in version 1 or 2.
// `root` goes in front of every path, and is empty outside tests.
struct adapt_quota adapt_read_quota(const char *root);

#endif

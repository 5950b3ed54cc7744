// usage: quota ROOT
//
// Prints the quota that the runtime would find if ROOT were the file system.
#include "runtime/cgroup.h"

#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: quota ROOT\n", stderr);
    return 2;
  }
  uint32_t cores = adapt_read_quota(argv[1]).cores;
  printf(cores == UINT32_MAX ? "none\n" : "%u\n", cores);
  return 0;
}

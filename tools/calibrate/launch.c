// `adapt calibrate` is a program of its own beside `adapt`, so that no other
// command needs libomp.
#include "tools/calibrate/launch.h"

#include <errno.h>
#include <error.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int adapt_calibrate(int argc, char **argv) {
  (void)argc;
  char own[PATH_MAX], program[PATH_MAX + 32];
  if (!realpath("/proc/self/exe", own))
    error(EXIT_FAILURE, errno, "cannot read /proc/self/exe");
  snprintf(program, sizeof program, "%s/adapt-calibrate", dirname(own));
  execv(program, argv);
  error(0, errno, "cannot run %s, which belongs beside adapt", program);
  return EXIT_FAILURE;
}

#include "options.h"

#include "queue.h"
#include "threshold.h"

#include <err.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef DEVICE_THRESHOLD
long device_threshold = DEVICE_THRESHOLD;
#endif

static const char common_usage[] =
    "  --devices N      use at most N devices (default: all)\n"
#ifdef DEVICE_THRESHOLD
    "  --threshold N    keep pieces smaller than N on the host\n"
#endif
    "  --seed N         seed of the generated input (default: 0)\n"
    "  --check          compare the result with a naive reference\n"
    "  --help           print this text\n"
    "OMP_NUM_THREADS sets the number of workers on the host.\n";

long whole_number(const char *name, const char *text, long least, long most) {
  char *end = NULL;
  errno = 0;
  long value = strtol(text, &end, 10);
  if (errno || end == text || *end || value < least || value > most)
    errx(BAD_USAGE, "%s must be a whole number from %ld to %ld, not '%s'", name,
         least, most, text);
  return value;
}

int next_option(int argc, char **argv, const struct option *table,
                const char *usage, struct common_options *common) {
  for (;;) {
    int code = getopt_long(argc, argv, "", table, NULL);
    switch (code) {
    case 'C':
      common->check = true;
      break;
    case 'D':
      queue_limit_devices(whole_number("--devices", optarg, 0, INT_MAX));
      break;
    case 'S':
      common->seed = whole_number("--seed", optarg, 0, LONG_MAX);
      break;
    case 'T':
#ifdef DEVICE_THRESHOLD
      device_threshold = whole_number("--threshold", optarg, 0, LONG_MAX);
      break;
#else
      errx(BAD_USAGE, "--threshold needs a build with -DDEVICE_THRESHOLD=N");
#endif
    case 'H':
      printf("%s%s", usage, common_usage);
      exit(EXIT_SUCCESS);
    case '?':
      errx(BAD_USAGE, "--help lists the options");
    default:
      return code;
    }
  }
}

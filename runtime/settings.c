#include "runtime/settings.h"

#include "runtime/fiber.h"
#include "runtime/libomp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char policy_names[ADAPT_POLICIES][9] = {"auto", "off", "serial",
                                                     "parallel", "random"};

const char *adapt_policy_name(enum adapt_policy policy) {
  return policy_names[policy];
}

const char *adapt_variable(const char *name) {
  const char *value = secure_getenv(name);
  return value && *value ? value : NULL;
}

static enum adapt_policy read_policy(enum adapt_policy fallback) {
  const char *value = adapt_variable("ADAPT_POLICY");
  if (!value)
    return fallback;
  char valid[2 * sizeof policy_names];
  int length = 0;
  for (enum adapt_policy policy = 0; policy < ADAPT_POLICIES; policy++) {
    if (strcasecmp(value, policy_names[policy]) == 0)
      return policy;
    length += snprintf(valid + length, sizeof valid - (size_t)length, "%s%s",
                       policy ? ", " : "", policy_names[policy]);
  }
  dprintf(2, "adapt: ADAPT_POLICY must be one of %s; using %s\n", valid,
          policy_names[fallback]);
  return fallback;
}

static bool tool_attached(void) {
  // libomp answers "no tool" to everything until it is fully started. Commands
  // from 64 up are the tool's own; one that it does not know is ignored.
  enum { UNASSIGNED_COMMAND = 0x41445054 };
  omp_get_max_threads();
  return omp_control_tool(UNASSIGNED_COMMAND, 0, NULL) !=
         omp_control_tool_notool;
}

// Each name ends with a NUL, and so does the list.
static bool any_is_set(const char *names) {
  while (*names && !getenv(names))
    names += strlen(names) + 1;
  return *names;
}

static bool teams_are_standard(void) {
  const char *sizes = getenv("OMP_NUM_THREADS"),
             *library = getenv("KMP_LIBRARY");
  return sizeof(void *) == 8 && !(sizes && strchr(sizes, ',')) &&
         !(library && (*library | ' ') == 's') &&
         !any_is_set(
             "KMP_SCHEDULE\0KMP_DETERMINISTIC_REDUCTION\0KMP_FORCE_REDUCTION\0"
             "KMP_REDUCTION_BARRIER\0KMP_REDUCTION_BARRIER_PATTERN\0"
             "KMP_PLAIN_BARRIER_PATTERN\0KMP_FORKJOIN_BARRIER_PATTERN\0"
             "KMP_DEVICE_THREAD_LIMIT\0KMP_ALL_THREADS\0KMP_NESTING_MODE\0");
}

struct adapt_settings adapt_read_settings(void) {
  return (struct adapt_settings){
      .policy =
          read_policy(tool_attached() ? ADAPT_POLICY_OFF : ADAPT_POLICY_AUTO),
      .teams_are_standard = teams_are_standard(),
      .blocktime = any_is_set("KMP_BLOCKTIME\0OMP_WAIT_POLICY\0KMP_LIBRARY\0")
                       ? 0
                       : kmp_get_blocktime(),
      .fibers_work = adapt_fibers_work()};
}

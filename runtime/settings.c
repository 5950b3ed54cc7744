#include "runtime/settings.h"

#include "runtime/libomp.h"

#include <stdio.h>
#include <stdlib.h>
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
  char valid[sizeof policy_names + 2 * ADAPT_POLICIES];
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

struct adapt_settings adapt_read_settings(void) {
  return (struct adapt_settings){
      .policy =
          read_policy(tool_attached() ? ADAPT_POLICY_OFF : ADAPT_POLICY_AUTO),
      .worker_stack_set = getenv("OMP_STACKSIZE") || getenv("KMP_STACKSIZE") ||
                          getenv("GOMP_STACKSIZE")};
}

#include "runtime/policy.h"

#include "runtime/libc.h"
#include "runtime/process.h"
#include "runtime/text.h"

static const char policy_names[ADAPT_POLICIES][9] = {"auto", "off", "serial",
                                                     "parallel", "random"};

const char *adapt_policy_name(enum adapt_policy policy) {
  return policy_names[policy];
}

const char *adapt_variable(const char *name) {
  const char *value = secure_getenv(name);
  return value && *value ? value : NULL;
}

// In either case of letters.
static bool spells(const char *value, const char *name) {
  for (; *name && (*value | ' ') == *name; name++)
    value++;
  return !*name && !*value;
}

static void complain(enum adapt_policy fallback) {
  static char complained;
  if (adapt_find_shared(ADAPT_SHARED_COMPLAINT))
    return;
  adapt_share(ADAPT_SHARED_COMPLAINT, &complained);
  struct adapt_text line = {0};
  adapt_print(&line, "adapt: ADAPT_POLICY must be one of ");
  for (enum adapt_policy policy = 0; policy < ADAPT_POLICIES; policy++)
    adapt_print(&line, "%s%s", policy ? ", " : "", policy_names[policy]);
  adapt_print(&line, "; using %s\n", policy_names[fallback]);
  adapt_write_to_stderr(&line);
  free(line.bytes);
}

enum adapt_policy adapt_read_policy(enum adapt_policy fallback) {
  const char *value = adapt_variable("ADAPT_POLICY");
  if (!value)
    return fallback;
  for (enum adapt_policy policy = 0; policy < ADAPT_POLICIES; policy++)
    if (spells(value, policy_names[policy]))
      return policy;
  complain(fallback);
  return fallback;
}

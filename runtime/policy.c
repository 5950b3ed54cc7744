#include "runtime/policy.h"

#include "runtime/libc.h"
#include "runtime/text.h"

const char *adapt_variable(const char *name) {
  const char *value = secure_getenv(name);
  return value && *value ? value : nullptr;
}

const char *adapt_after_word(const char *value, const char *word) {
  for (; *word &&
         (*value >= 'A' && *value <= 'Z' ? *value | ' ' : *value) == *word;
       word++)
    value++;
  return *word ? nullptr : value;
}

bool adapt_spells(const char *value, const char *word) {
  value = adapt_after_word(value, word);
  return value && !*value;
}

void adapt_complain(enum adapt_shared once, const char *variable,
                    const char *values, const char *fallback) {
  static char complained;
  if (adapt_find_shared(once))
    return;
  adapt_share(once, &complained);
  struct adapt_text line = {0};
  adapt_print(&line, "adapt: %s must be one of %s; using %s\n", variable,
              values, fallback);
  adapt_write_to_stderr(&line);
  free(line.bytes);
}

enum adapt_policy adapt_read_policy(enum adapt_policy fallback) {
  const char *value = adapt_variable("ADAPT_POLICY");
  if (!value)
    return fallback;
  for (enum adapt_policy policy = 0; policy < ADAPT_POLICIES; policy++)
    if (adapt_spells(value, adapt_policy_name(policy)))
      return policy;
  struct adapt_text names = {0};
  for (enum adapt_policy policy = 0; policy < ADAPT_POLICIES; policy++)
    adapt_print(&names, "%s%s", policy ? ", " : "", adapt_policy_name(policy));
  if (!names.failed)
    adapt_complain(ADAPT_SHARED_BAD_POLICY, "ADAPT_POLICY", names.bytes,
                   adapt_policy_name(fallback));
  free(names.bytes);
  return fallback;
}

#include "runtime/settings.h"

#include "runtime/fiber.h"
#include "runtime/libomp.h"
#include "runtime/weak.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

extern uint32_t __adapt_steers_libomp
    __attribute__((weak, visibility("hidden")));

static bool tool_attached(void) {
  // libomp answers "no tool" to everything until it is fully started. Commands
  // from 64 up are the tool's own; one that it does not know is ignored.
  enum { UNASSIGNED_COMMAND = 0x41445054 };
  omp_get_max_threads();
  return omp_control_tool(UNASSIGNED_COMMAND, 0, nullptr) !=
         omp_control_tool_notool;
}

// The list ends with a null pointer.
static bool any_is_set(const char *const names[]) {
  while (*names && !getenv(*names))
    names++;
  return *names;
}
#define ANY_IS_SET(...) any_is_set((const char *const[]){__VA_ARGS__, nullptr})

static bool teams_are_standard(void) {
  const char *sizes = getenv("OMP_NUM_THREADS"),
             *library = getenv("KMP_LIBRARY");
  return sizeof(void *) == 8 && !(sizes && strchr(sizes, ',')) &&
         !(library && (*library | ' ') == 's') &&
         !ANY_IS_SET("KMP_SCHEDULE", "KMP_DETERMINISTIC_REDUCTION",
                     "KMP_FORCE_REDUCTION", "KMP_REDUCTION_BARRIER",
                     "KMP_REDUCTION_BARRIER_PATTERN",
                     "KMP_PLAIN_BARRIER_PATTERN",
                     "KMP_FORKJOIN_BARRIER_PATTERN", "KMP_DEVICE_THREAD_LIMIT",
                     "KMP_ALL_THREADS", "KMP_NESTING_MODE");
}

// libomp then prints a line for each real thread.
static bool displays_affinity(void) {
  const char *value = getenv("OMP_DISPLAY_AFFINITY");
  return value && !strchr("fF0", *value);
}

static bool is_limited(int resource) {
  struct rlimit limit;
  return !getrlimit(resource, &limit) && limit.rlim_cur != RLIM_INFINITY;
}

static struct adapt_share_setting read_share(void) {
  const char *value = adapt_variable("ADAPT_SHARE");
  struct adapt_share_setting setting = {.on = true, .rule = ADAPT_RULE_AUTO};
  const char *folds = value ? adapt_after_word(value, "rsr-") : nullptr;
  size_t digits = folds ? strspn(folds, "0123456789") : 0;
  if (!value || adapt_spells(value, "auto"))
    return setting;
  if (adapt_spells(value, "off"))
    setting.on = false;
  else if (adapt_spells(value, "wait"))
    setting.rule = ADAPT_RULE_WAIT;
  else if (adapt_spells(value, "estimate-fold"))
    setting.rule = ADAPT_RULE_ESTIMATE_FOLD;
  else if (digits && digits <= 2 && !folds[digits])
    setting = (struct adapt_share_setting){
        true, ADAPT_RULE_RSR, (uint32_t)strtol(folds, nullptr, 10)};
  else
    adapt_complain(ADAPT_SHARED_BAD_SHARE, "ADAPT_SHARE",
                   "auto, estimate-fold, rsr-N (N from 0 to 99), wait, off",
                   "auto");
  return setting;
}

struct adapt_settings adapt_read_settings(void) {
  enum adapt_policy policy =
      adapt_is_defined(&__adapt_steers_libomp) || displays_affinity()
          ? ADAPT_POLICY_OFF
          : adapt_read_policy(tool_attached() ? ADAPT_POLICY_OFF
                                              : ADAPT_POLICY_AUTO);
  struct adapt_share_setting share = read_share();
  share.on &= policy == ADAPT_POLICY_AUTO;
  return (struct adapt_settings){
      .policy = policy,
      .share = share,
      .teams_are_standard = teams_are_standard(),
      .blocktime = ANY_IS_SET("KMP_BLOCKTIME", "OMP_WAIT_POLICY", "KMP_LIBRARY")
                       ? 0
                       : kmp_get_blocktime(),
      .memory_is_limited = is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA),
      .bound = omp_get_proc_bind() != omp_proc_bind_false,
      .fibers_work = adapt_fibers_work()};
}

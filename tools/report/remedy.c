#include "tools/report/remedy.h"

#include "cost-model/advice.h"

#include <glib.h>
#include <string.h>

static const char unknown_size_fix[] =
    "give its loops bounds that are known on entry, or add an if clause";

static const struct {
  enum adapt_reason reason;
  bool only_if_short; // long entries are right to keep their team
  const char *fix;
} run_time[] = {
    {ADAPT_WORKER_STACK, false,
     "raise ulimit -s well above OMP_STACKSIZE, or remove the recursion and "
     "large local arrays"},
    {ADAPT_UNKNOWN_TEAM, false,
     "do without nested parallelism, a list in OMP_NUM_THREADS, KMP_* team "
     "settings and sanitizers, or make the region resizable "
     "(-Rpass-analysis=adapt says how)"},
    {ADAPT_NOT_BOUNDED, true, unknown_size_fix},
    {ADAPT_LONG_TAIL, true, unknown_size_fix},
};

static bool has_short_entries(const struct adapt_site_row *region) {
  enum { FORKS = 4 };
  return adapt_mean_ns(region->total[ADAPT_SECOND]) <
         FORKS * (double)region->account.fork_ns;
}

// Reports without "cause" have only the obstacle's words to go by.
static bool is_cause(const struct adapt_account *account,
                     enum adapt_effect effect) {
  if (account->cause)
    return strcmp(account->cause, adapt_obstacle_name(effect)) == 0;
  return account->obstacle &&
         (strstr(account->obstacle, adapt_effect_phrase(effect)) ||
          (effect == ADAPT_UNKNOWN_CALLEE &&
           strstr(account->obstacle, "was not built with Adapt")));
}

static struct adapt_remedy of_obstacle(const struct adapt_account *account) {
  for (enum adapt_effect effect = 0; effect < ADAPT_CONSTRUCT; effect++)
    if (is_cause(account, effect))
      return (struct adapt_remedy){
          adapt_obstacle_name(effect),
          account->obstacle ? account->obstacle : adapt_effect_phrase(effect),
          adapt_obstacle_remedy(effect)};
  return (struct adapt_remedy){
      account->cause, account->obstacle ? account->obstacle : "not recorded",
      "compile with -Rpass-missed=adapt, and follow its remark"};
}

bool adapt_find_remedy(const struct adapt_site_row *region,
                       struct adapt_remedy *remedy) {
  const struct adapt_account *account = &region->account;
  const char *reason = account->version_reason[ADAPT_SECOND];
  if (g_strcmp0(account->class_name, adapt_class_name(ADAPT_FIXED)) == 0 ||
      g_strcmp0(reason, adapt_reason_text(ADAPT_OBSTRUCTED)) == 0) {
    *remedy = of_obstacle(account);
    return true;
  }
  if (region->total[ADAPT_SECOND].ns < region->total[ADAPT_FIRST].ns)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(run_time); i++)
    if (g_strcmp0(reason, adapt_reason_text(run_time[i].reason)) == 0) {
      *remedy = (struct adapt_remedy){NULL, reason, run_time[i].fix};
      return !run_time[i].only_if_short || has_short_entries(region);
    }
  return false;
}

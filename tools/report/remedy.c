#include "tools/report/remedy.h"

#include "cost-model/hazard.h"

#include <glib.h>
#include <string.h>

static const char unknown_size_fix[] =
    "give its loops bounds that are known on entry, or add an if clause";

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const region_fixes[ADAPT_REASONS] = {
    [ADAPT_WORKER_STACK] = "raise ulimit -s well above OMP_STACKSIZE, or "
                           "remove the recursion and large local arrays",
    [ADAPT_UNKNOWN_TEAM] =
        "do without nested parallelism, a list in OMP_NUM_THREADS, KMP_* team "
        "settings and sanitizers, or make the region resizable "
        "(-Rpass-analysis=adapt says how)",
    [ADAPT_NOT_BOUNDED] = unknown_size_fix,
    [ADAPT_LONG_TAIL] = unknown_size_fix};

static const char *const target_fixes[ADAPT_REASONS] = {
    [ADAPT_DATA_ON_DEVICE] = "if its entries are short, map the data on the "
                             "region itself, not around it",
    [ADAPT_MAPS_OVERLAP] =
        "map each array once, and skip the region when there is nothing to map",
    [ADAPT_MANDATORY] = "unset OMP_TARGET_OFFLOAD",
    [ADAPT_TEAM_OF_ONE] = "drop the limit, if its loop has no dependences",
    [ADAPT_NOT_WAITED_FOR] = "drop nowait, if the host has nothing else to do"};
// NOLINTEND(bugprone-suspicious-missing-comma)

// For a site that spent most of its time in stock's version.
static bool find_run_time_fix(const struct adapt_site_row *row,
                              const char *const *fixes,
                              struct adapt_remedy *remedy) {
  const char *reason = row->account.version_reason[ADAPT_SECOND];
  if (row->total[ADAPT_SECOND].ns < row->total[ADAPT_FIRST].ns)
    return false;
  for (enum adapt_reason i = 0; i < ADAPT_REASONS; i++)
    if (fixes[i] && adapt_is_reason(reason, i)) {
      *remedy = (struct adapt_remedy){nullptr, reason, fixes[i]};
      return true;
    }
  return false;
}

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

static struct adapt_remedy
of_unknown_cause(const struct adapt_account *account) {
  return (struct adapt_remedy){
      account->cause, account->obstacle ? account->obstacle : "not recorded",
      "compile with -Rpass-missed=adapt, and follow its remark"};
}

static struct adapt_remedy of_obstacle(const struct adapt_account *account) {
  for (enum adapt_effect effect = 0; effect < ADAPT_CONSTRUCT; effect++)
    if (is_cause(account, effect))
      return (struct adapt_remedy){
          adapt_obstacle_name(effect),
          account->obstacle ? account->obstacle : adapt_effect_phrase(effect),
          adapt_obstacle_remedy(effect)};
  return of_unknown_cause(account);
}

bool adapt_find_region_remedy(const struct adapt_site_row *region,
                              struct adapt_remedy *remedy) {
  const struct adapt_account *account = &region->account;
  const char *reason = account->version_reason[ADAPT_SECOND];
  if (g_strcmp0(account->class_name, adapt_class_name(ADAPT_FIXED)) == 0 ||
      adapt_is_reason(reason, ADAPT_OBSTRUCTED)) {
    *remedy = of_obstacle(account);
    return true;
  }
  // Long entries of unknown size are right to keep their team.
  return find_run_time_fix(region, region_fixes, remedy) &&
         (remedy->fix != unknown_size_fix || has_short_entries(region));
}

static struct adapt_remedy of_hazard(const struct adapt_account *account) {
  for (const struct adapt_hazard_words *hazard = adapt_hazards;
       hazard < adapt_hazards + ADAPT_HAZARDS; hazard++)
    if (g_strcmp0(account->cause, hazard->name) == 0)
      return (struct adapt_remedy){
          hazard->name, account->obstacle ? account->obstacle : hazard->phrase,
          hazard->remedy};
  return of_unknown_cause(account);
}

bool adapt_find_target_remedy(const struct adapt_site_row *target,
                              struct adapt_remedy *remedy) {
  if (!adapt_is_reason(target->account.version_reason[ADAPT_SECOND],
                       ADAPT_DEVICE_ONLY))
    return find_run_time_fix(target, target_fixes, remedy);
  *remedy = of_hazard(&target->account);
  return true;
}

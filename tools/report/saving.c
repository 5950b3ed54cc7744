#include "tools/report/saving.h"

#include "cost-model/calibration.h"
#include "tools/report/kinds.h"

#include <glib.h>

// Enough that starting or waking the threads is a small part of the time.
static bool is_trusted(struct adapt_amount parallel) {
  enum { MANY_ENTRIES = 32, LONG_NS = 10000000 };
  return parallel.count >= MANY_ENTRIES ||
         (parallel.count >= ADAPT_TRIAL_SAMPLES && parallel.ns >= LONG_NS);
}

double adapt_modelled_team_ns(const struct adapt_account *account,
                              double serial_ns) {
  if (!account->team)
    return -1;
  // Later entries may ask for more than the first did.
  uint32_t team = adapt_saturate(adapt_most(account->team, account->threads));
  if (team == 1)
    return serial_ns;
  uint64_t fork_ns = account->team > 1 && account->fork_ns
                         ? account->fork_ns
                         : adapt_fork_ns(nullptr, team);
  return (double)fork_ns + serial_ns / team;
}

double adapt_whole_team_ns(const struct adapt_site_row *row,
                           const struct adapt_size_band *band) {
  double serial_ns = adapt_mean_ns(band->version[ADAPT_FIRST]);
  if (adapt_is_reason(row->account.version_reason[ADAPT_FIRST],
                      ADAPT_TEAM_OF_ONE))
    return serial_ns;
  enum { STALL_FREE_NS = 100000000, MOST_EXCESS = 4 };
  struct adapt_amount parallel = band->version[ADAPT_SECOND];
  double modelled = adapt_modelled_team_ns(&row->account, serial_ns);
  if (!is_trusted(parallel))
    return modelled;
  // One lost time slice can outweigh thousands of short entries.
  return parallel.ns >= STALL_FREE_NS || modelled < 0
             ? adapt_mean_ns(parallel)
             : MIN(adapt_mean_ns(parallel), MOST_EXCESS * modelled);
}

double adapt_plain_loop_ns(const struct adapt_site_row *row G_GNUC_UNUSED,
                           const struct adapt_size_band *band) {
  enum { MANY_ITERATIONS = 4096 };
  struct adapt_amount plain = band->version[ADAPT_FIRST];
  return plain.count >= MANY_ITERATIONS ? adapt_mean_ns(plain) : -1;
}

// The first entry may have had to start the device, and there is no model to
// check the mean against.
double adapt_device_ns(const struct adapt_site_row *row,
                       const struct adapt_size_band *band) {
  enum { MANY_ENTRIES = 256, SOME_ENTRIES = 16, LONG_NS = 100000000 };
  if (adapt_is_reason(row->account.version_reason[ADAPT_FIRST],
                      ADAPT_NO_DEVICE))
    return adapt_mean_ns(band->version[ADAPT_FIRST]);
  struct adapt_amount device = band->version[ADAPT_SECOND];
  return device.count >= (device.ns >= LONG_NS ? SOME_ENTRIES : MANY_ENTRIES)
             ? adapt_mean_ns(device)
             : -1;
}

bool adapt_estimate_stock(const struct adapt_site_row *row, uint64_t *ns) {
  int changed = !row->kind->stock_version;
  bool known = !row->total[changed].count;
  double total = (double)adapt_both(row->total).ns;
  for (size_t i = 0; i < row->bands; i++) {
    struct adapt_amount ran = row->band[i].version[changed];
    double each = ran.count ? row->kind->stock_ns(row, &row->band[i]) : -1;
    if (each >= 0) {
      total += each * (double)ran.count - (double)ran.ns;
      known = true;
    }
  }
  *ns = (uint64_t)(CLAMP(total, 0, 0x1p63) + 0.5);
  return known;
}

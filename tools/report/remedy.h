// Why a region had to keep its team, or a target its device, and what the user
// can do.
#ifndef ADAPT_REPORT_REMEDY_H
#define ADAPT_REPORT_REMEDY_H

#include "tools/report/row.h"

struct adapt_remedy {
  const char *name; // of the remark; null for a run-time reason
  const char *cause, *fix;
};

// False if nothing stood in the way. The strings last as long as the row.
bool adapt_find_region_remedy(const struct adapt_site_row *region,
                              struct adapt_remedy *remedy);
bool adapt_find_target_remedy(const struct adapt_site_row *target,
                              struct adapt_remedy *remedy);

#endif

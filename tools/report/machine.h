// The calibration in a machine file. The pass checks the rest of such a file.
#ifndef ADAPT_REPORT_MACHINE_H
#define ADAPT_REPORT_MACHINE_H

#include "cost-model/calibration.h"
#include "tools/report/json.h"

#include <glib.h>

struct adapt_speedup_point {
  char *loop;
  double work, counted[ADAPT_MEASURES], speedup;
};

struct adapt_calibrated_team {
  struct adapt_team_costs costs;
  GArray *points; // null if there are none
  struct adapt_speedup_point next;
};

struct adapt_machine_file {
  char *name, *counter;
  GArray *teams; // null without a calibration
  struct adapt_calibrated_team next;
};

static inline const char *
adapt_machine_name(const struct adapt_machine_file *machine) {
  return machine->name ? machine->name : "unnamed";
}

// The members of "calibration", for storage in a struct adapt_machine_file.
extern const struct adapt_json_field adapt_calibration_fields[];

#endif

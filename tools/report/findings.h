// All that the files say, merged. It lasts as long as the process.
#ifndef ADAPT_REPORT_FINDINGS_H
#define ADAPT_REPORT_FINDINGS_H

#include "tools/report/kinds.h"
#include "tools/report/merge.h"

struct adapt_findings {
  GPtrArray *sites[ADAPT_KINDS]; // struct adapt_merged, longest first
  GPtrArray *decisions;          // struct adapt_decision
  GArray *processes;             // struct adapt_process_facts
  GArray *machines;              // struct adapt_machine_file
  size_t record_files;
  struct adapt_merger *merger;
  struct adapt_decision_set *decision_set;
};

// Reads the files on all cores. False if any is faulty; each of those has then
// been named on stderr.
bool adapt_read_findings(struct adapt_findings *findings, char *const *paths,
                         size_t count);

// Whether this is a file of a kind that would be read, judging by its start.
bool adapt_looks_like_input(const char *path);

#endif

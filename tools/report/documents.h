// The JSON documents that Adapt writes: reports and machine files. A pipe may
// carry several, one after another.
#ifndef ADAPT_REPORT_DOCUMENTS_H
#define ADAPT_REPORT_DOCUMENTS_H

#include "tools/report/merge.h"
#include "tools/source.h"

// What a report says of its whole process.
struct adapt_process_facts {
  char *policy, *counter;
  uint64_t ns, step_ns;
};

// Rows go to the merger, and the rest to the end of the arrays. Returns a
// fault, for g_free, or null; after a fault the merger is of no use.
char *adapt_read_documents(struct adapt_source *source,
                           struct adapt_merger *merger, GArray *processes,
                           GArray *machines);

#endif

// Supervises an entry that has barriers and may last: at those, its team folds
// and unfolds as other processes come and go, and as its own timings suggest.
#ifndef ADAPT_LONG_ENTRY_H
#define ADAPT_LONG_ENTRY_H

#include "runtime/entry.h"

// `cores` is what it could use, and at least 2. Returns the most real threads
// that it had; 0, having run nothing, if there is no memory.
uint32_t adapt_run_supervised(struct adapt_entry *entry, uint32_t cores);

#endif

#ifndef ADAPT_REPORT_SOURCE_NAME_H
#define ADAPT_REPORT_SOURCE_NAME_H

// As the pass names functions: demangled, without a clone's suffix or the
// parameters. For g_free.
char *adapt_source_name(const char *symbol);

#endif

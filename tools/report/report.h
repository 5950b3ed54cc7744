// `adapt report`: reports, optimisation records and machine files, as tables or
// as a page.
#ifndef ADAPT_REPORT_REPORT_H
#define ADAPT_REPORT_REPORT_H

int adapt_report(int argc, char **argv);

#endif

#ifndef ADAPT_TOOLS_TOP_H
#define ADAPT_TOOLS_TOP_H

int adapt_top(int argc, char **argv);

#endif

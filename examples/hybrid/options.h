// The command line that the examples have in common. A mistake in it ends the
// program with status 2.
#ifndef HYBRID_OPTIONS_H
#define HYBRID_OPTIONS_H

#include <getopt.h>
#include <stdbool.h>
#include <stdint.h>

#define BAD_USAGE 2

// Ends a program's table of options. Its own have lower-case codes.
#define COMMON_OPTIONS                                                         \
  {"check", no_argument, NULL, 'C'},                                           \
      {"devices", required_argument, NULL, 'D'},                               \
      {"seed", required_argument, NULL, 'S'},                                  \
      {"threshold", required_argument, NULL, 'T'},                             \
      {"help", no_argument, NULL, 'H'}, {NULL, 0, NULL, 0}

struct common_options {
  bool check;
  uint64_t seed;
};

// Like getopt_long, but deals with the common options itself.
int next_option(int argc, char **argv, const struct option *table,
                const char *usage, struct common_options *common);

long whole_number(const char *name, const char *text, long least, long most);

#endif

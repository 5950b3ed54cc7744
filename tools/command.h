// The command line: nested subcommands and checked values, on top of argp.
//
// A bad argument ends the process with a message that names it.
#ifndef ADAPT_TOOLS_COMMAND_H
#define ADAPT_TOOLS_COMMAND_H

#include <argp.h>
#include <stdint.h>

enum { ADAPT_EXIT_USAGE = 2 };

struct adapt_command {
  const char *name, *summary;
  // argv[0] is the command's whole name, such as "adapt simulate". Returns the
  // exit status.
  int (*run)(int argc, char **argv);
};

// Runs the command that the first argument names. The table ends with an empty
// entry, and `doc` is argp's.
int adapt_run_command(const struct adapt_command *commands, const char *doc,
                      int argc, char **argv);

void adapt_parse_arguments(const struct argp *argp, int argc, char **argv,
                           void *input);

uint32_t adapt_whole_argument(const struct argp_state *state,
                              const char *option, const char *text,
                              uint32_t least, uint32_t most);

// The index of `text` among `words`, which end with a null.
unsigned adapt_word_argument(const struct argp_state *state, const char *option,
                             const char *text, const char *const *words);

#endif

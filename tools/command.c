#include "tools/command.h"

#include <ctype.h>
#include <error.h>
#include <stdlib.h>
#include <string.h>

struct selection {
  const struct adapt_command *commands, *chosen;
  int position;
};

void adapt_parse_arguments(const struct argp *argp, int argc, char **argv,
                           void *input) {
  // In order, so that the options after a subcommand are left to it.
  error_t failure = argp_parse(argp, argc, argv, ARGP_IN_ORDER, nullptr, input);
  if (failure)
    error(EXIT_FAILURE, failure, "cannot read the arguments");
}

static error_t select_command(int key, char *text, struct argp_state *state) {
  struct selection *selection = state->input;
  if (key == ARGP_KEY_NO_ARGS)
    argp_error(state, "missing command");
  if (key != ARGP_KEY_ARG)
    return ARGP_ERR_UNKNOWN;
  while (selection->chosen->name && strcmp(selection->chosen->name, text) != 0)
    selection->chosen++;
  if (!selection->chosen->name)
    argp_error(state, "unknown command '%s'", text);
  selection->position = state->next - 1;
  state->next = state->argc;
  return 0;
}

static struct argp_option *help_entries(const struct adapt_command *commands) {
  size_t count = 0;
  while (commands[count].name)
    count++;
  struct argp_option *entries = calloc(count + 3, sizeof *entries);
  if (!entries)
    error(EXIT_FAILURE, 0, "out of memory");
  entries[0].doc = "Commands:";
  for (size_t i = 0; i < count; i++)
    entries[i + 1] = (struct argp_option){.name = commands[i].name,
                                          .flags = OPTION_DOC | OPTION_NO_USAGE,
                                          .doc = commands[i].summary};
  entries[count + 1] = (struct argp_option){.doc = "Options:", .group = -1};
  return entries;
}

int adapt_run_command(const struct adapt_command *commands, const char *doc,
                      int argc, char **argv) {
  struct argp_option *entries = help_entries(commands);
  struct argp argp = {.options = entries,
                      .parser = select_command,
                      .args_doc = "COMMAND [ARGUMENT...]",
                      .doc = doc};
  struct selection selection = {commands, commands, 0};
  adapt_parse_arguments(&argp, argc, argv, &selection);
  free(entries);

  char name[256];
  snprintf(name, sizeof name, "%s %s", argv[0], selection.chosen->name);
  char **rest = argv + selection.position, *word = rest[0];
  rest[0] = name;
  int status = selection.chosen->run(argc - selection.position, rest);
  rest[0] = word;
  return status;
}

uint32_t adapt_whole_argument(const struct argp_state *state,
                              const char *option, const char *text,
                              uint32_t least, uint32_t most) {
  char *end;
  unsigned long long value = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || value < least || value > most)
    argp_error(state, "%s: '%s' is not a whole number from %u to %u", option,
               text, least, most);
  return (uint32_t)value;
}

unsigned adapt_word_argument(const struct argp_state *state, const char *option,
                             const char *text, const char *const *words) {
  char list[256] = "";
  for (unsigned i = 0; words[i]; i++) {
    if (strcmp(words[i], text) == 0)
      return i;
    size_t used = strlen(list);
    snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", words[i]);
  }
  argp_error(state, "%s: '%s' is not one of %s", option, text, list);
  return 0;
}

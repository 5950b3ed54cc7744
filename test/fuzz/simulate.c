// `adapt simulate`, from its arguments to its tables and plot. Each part is an
// argument.
#undef argp_parse // its stand-in calls the real one

#include "tools/simulate.h"
#include "test/fuzz/fuzz.h"
#include "tools/command.h"

FILE *fuzz_fopen(const char *path, const char *mode) {
  (void)path;
  return fmemopen(nullptr, 1 << 20, mode);
}

void fuzz_argp_error(const struct argp_state *state, const char *format, ...) {
  (void)state, (void)format;
  fuzz_exit(ADAPT_EXIT_USAGE);
}

// A value is checked in full, but a long run would only slow the search.
error_t fuzz_argp_parse(const struct argp *argp, int argc, char **argv,
                        unsigned flags, int *end, void *request) {
  char *shortened[2 * MOST_PARTS];
  const char *name = strrchr(argv[0], ' ');
  char *const *ending =
      !name ? (char *[]){nullptr}
      : name[1] == 'a'
          ? (char *[]){"--runs=1", "--jobs=100", "--experiment=mean",
                       "--processors=64", nullptr}
      : name[1] == 'o'
          ? (char *[]){"--runs=1", "--entries=5", "--workload=tiny", nullptr}
          : (char *[]){"--runs=1", "--cores=2", "--workload=swim", nullptr};
  memcpy((void *)shortened, (void *)argv, argc * sizeof *argv);
  while (*ending)
    shortened[argc++] = *ending++;
  shortened[argc] = nullptr;
  if (argp_parse(argp, argc, shortened, flags | ARGP_NO_EXIT | ARGP_NO_HELP,
                 end, request))
    fuzz_exit(ADAPT_EXIT_USAGE);
  return 0;
}

void try_input(void) {
  char *argv[MOST_PARTS + 2] = {"simulate"};
  memcpy((void *)(argv + 1), (void *)input.part, sizeof input.part);
  assert(adapt_simulate(1 + input.parts, argv) == EXIT_SUCCESS);
  assert(!has_printed("nan") && !has_printed("inf"));
}

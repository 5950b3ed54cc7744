#include "tools/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Also runs inside exit, which may not be called twice.
[[noreturn]] static void give_up(const char *name) {
  // With SIGPIPE ignored, a reader that has seen enough still needs no message.
  if (errno != EPIPE)
    fprintf(stderr, "%s: cannot write %s: %s\n", program_invocation_name, name,
            strerror(errno));
  _Exit(EXIT_FAILURE);
}

FILE *adapt_open_output(const char *path) {
  FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
  if (!file)
    give_up(path);
  return file;
}

static void finish(FILE *file, const char *name) {
  bool failed = fflush(file) || ferror(file);
  // A stdout that was closed from the start is no fault if nothing was written.
  if (failed || (fclose(file) && errno != EBADF))
    give_up(name);
}

void adapt_close_output(FILE *file, const char *name) {
  if (file != stdout)
    finish(file, name);
}

void adapt_close_stdout(void) { finish(stdout, "standard output"); }

#include "runtime/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool put(const char *path, const char *mode, const char *text,
                size_t size) {
  FILE *file = fopen(path, mode);
  if (!file)
    return false;
  bool whole = fwrite(text, 1, size, file) == size;
  return fclose(file) == 0 && whole;
}

static bool is_stream(const char *path) {
  struct stat status;
  return !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8) ||
         !strncmp(path, "/proc/", 6) ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool adapt_replace_file(const char *path, const char *text, size_t size) {
  if (is_stream(path))
    return put(path, "ae", text, size);
  // Replace what a link points to, not the link.
  char *target = realpath(path, NULL);
  path = target ? target : path;
  char *draft = NULL;
  bool done = false;
  if (asprintf(&draft, "%s.%d.tmp", path, getpid()) >= 0) {
    done = put(draft, "wxe", text, size) && rename(draft, path) == 0;
    int cause = errno;
    if (!done && cause != EEXIST)
      unlink(draft);
    errno = cause;
    free(draft);
  }
  free(target);
  return done;
}

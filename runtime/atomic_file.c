#include "runtime/atomic_file.h"

#include "runtime/libc.h"
#include "runtime/text.h"

static bool put(const char *path, const char *mode, const char *text,
                size_t size) {
  FILE *file = fopen(path, mode);
  if (!file)
    return false;
  bool whole = fwrite(text, 1, size, file) == size;
  return fclose(file) == 0 && whole;
}

bool adapt_is_stream(const char *path) {
  struct stat status;
  return !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8) ||
         !strncmp(path, "/proc/", 6) ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool adapt_replace_file(const char *path, const char *text, size_t size) {
  if (adapt_is_stream(path))
    return put(path, "ae", text, size);
  if (!realpath || !rename || !unlink)
    return put(path, "we", text, size);
  // Replace what a link points to, not the link.
  char *target = realpath(path, nullptr);
  path = target ? target : path;
  struct adapt_text draft = {0};
  adapt_print(&draft, "%s.%d.tmp", path, getpid());
  bool done = !draft.failed && put(draft.bytes, "wxe", text, size) &&
              rename(draft.bytes, path) == 0;
  int cause = adapt_save_errno();
  if (!done && !draft.failed && cause != EEXIST)
    unlink(draft.bytes);
  free(draft.bytes);
  free(target);
  adapt_restore_errno(cause);
  return done;
}

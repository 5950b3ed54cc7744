// The files of /proc and of the control groups. A part stands for each.
#include "runtime/proc.h"
#include "runtime/cgroup.h"
#include "test/fuzz/fuzz.h"

#include <stdarg.h>
#include <sys/stat.h>
#include <sys/syscall.h>

static const char *text_of(const char *path) {
  static const char *const endings[] = {
      "/mountinfo", "/self/cgroup", "/cpu.max",   "_quota_us", "_period_us",
      "/proc/stat", "/loadavg",     "/schedstat", "/stat"};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
    size_t size = strlen(path), ending = strlen(endings[i]);
    if (size >= ending && strcmp(path + size - ending, endings[i]) == 0)
      return input.part[i];
  }
  abort();
}

FILE *fuzz_fopen(const char *path, const char *mode) {
  (void)mode;
  return open_text(text_of(path));
}

int fuzz_stat(const char *path, struct stat *status) {
  status->st_ino = 1 + strlen(path);
  return 0;
}

// Opens, reads once or closes.
long fuzz_syscall(long number, ...) {
  static const char *opened;
  va_list arguments;
  va_start(arguments, number);
  (void)va_arg(arguments, int);
  long result = 0;
  if (number == SYS_openat) {
    opened = text_of(va_arg(arguments, const char *));
    result = opened ? 0 : -1;
  } else if (number == SYS_read && opened) {
    char *into = va_arg(arguments, char *);
    result = (long)strnlen(opened, va_arg(arguments, size_t));
    memcpy(into, opened, (size_t)result);
  }
  va_end(arguments);
  return result;
}

void try_input(void) {
  struct adapt_quota quota = adapt_read_quota("");
  assert(quota.cores > 0 && !quota.group == (quota.cores == UINT32_MAX));
  adapt_idle_ns(&(struct adapt_cpus){{5}});
  adapt_runnable_tasks();
  adapt_run_queue_ns();
  adapt_process_state(1);
}

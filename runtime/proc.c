#include "runtime/proc.h"

#include "runtime/kernel.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 256 };

static void read_start(const char *path, char text[LINE_BYTES]) {
  int file = adapt_open(path, O_RDONLY);
  ssize_t size = adapt_read(file, text, LINE_BYTES - 1);
  text[size > 0 ? size : 0] = 0;
  adapt_close(file);
}

// The number in a line's field, counted from 0.
static uint64_t field(const char *line, int index) {
  for (; index && (line = strchr(line, ' ')); index--)
    line++;
  return line ? strtoull(line, nullptr, 10) : 0;
}

bool adapt_visit_threads(void (*visit)(int thread, void *state), void *state) {
  DIR *threads = opendir("/proc/self/task");
  if (!threads)
    return false;
  for (const struct dirent *thread; (thread = readdir(threads));)
    if (*thread->d_name != '.')
      visit((int)field(thread->d_name, 0), state);
  closedir(threads);
  return true;
}

uint32_t adapt_runnable_tasks(void) {
  char line[LINE_BYTES];
  read_start("/proc/loadavg", line);
  return (uint32_t)field(line, 3);
}

static void add_delay(int thread, void *total) {
  char path[64], line[LINE_BYTES];
  snprintf(path, sizeof path, "/proc/self/task/%d/schedstat", thread);
  read_start(path, line);
  *(uint64_t *)total += field(line, 1);
}

uint64_t adapt_run_queue_ns(void) {
  uint64_t total = 0;
  adapt_visit_threads(add_delay, &total);
  return total;
}

uint64_t adapt_idle_ns(const struct adapt_cpus *cpus) {
  enum { IDLE = 4, WAITING_FOR_DISK = 5, STOLEN = 8 };
  FILE *file = fopen("/proc/stat", "rce");
  if (!file)
    return 0;
  uint64_t ticks = 0;
  for (char line[LINE_BYTES];
       fgets(line, sizeof line, file) && !strncmp(line, "cpu", 3);)
    if (line[3] != ' ' && adapt_has_cpu(cpus, (uint32_t)field(line + 3, 0)))
      ticks += field(line, IDLE) + field(line, WAITING_FOR_DISK) +
               field(line, STOLEN);
  fclose(file);
  return ticks * (1000000000 / (uint64_t)sysconf(_SC_CLK_TCK));
}

char adapt_process_state(int pid) {
  char path[64], line[LINE_BYTES];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  read_start(path, line);
  // The name before it may hold any character.
  const char *name_end = strrchr(line, ')');
  return (char)(name_end && name_end[1] ? name_end[2] : 0);
}

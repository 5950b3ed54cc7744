// The formats are those of proc(5), and of the kernel's cgroup-v2.rst and
// sched-bwc.rst.
#include "runtime/cgroup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static FILE *open_in(const char *directory, const char *name) {
  char *path = nullptr;
  if (asprintf(&path, "%s/%s", directory, name) < 0)
    return nullptr;
  FILE *file = fopen(path, "re");
  free(path);
  return file;
}

// Leaves 0 for a number that is missing, or is the word "max".
static void read_numbers(const char *directory, const char *name,
                         long long numbers[2]) {
  char line[64] = "";
  FILE *file = open_in(directory, name);
  if (file) {
    if (!fgets(line, sizeof line, file))
      *line = 0;
    fclose(file);
  }
  char *rest = nullptr;
  numbers[0] = strtoll(line, &rest, 10);
  numbers[1] = strtoll(rest, nullptr, 10);
}

static uint32_t quota_of(const char *group, bool unified) {
  long long numbers[3];
  read_numbers(group, unified ? "cpu.max" : "cpu.cfs_quota_us", numbers);
  if (!unified && numbers[0] > 0)
    read_numbers(group, "cpu.cfs_period_us", numbers + 1);
  if (numbers[0] <= 0 || numbers[1] <= 0)
    return UINT32_MAX;
  long long cores = (numbers[0] - 1) / numbers[1] + 1;
  return cores < UINT32_MAX ? (uint32_t)cores : UINT32_MAX;
}

static bool lists_cpu(char *names) {
  for (const char *name; (name = strsep(&names, ",\n"));)
    if (strcmp(name, "cpu") == 0)
      return true;
  return false;
}

// The process's path in the one hierarchy, from lines of id:controllers:path.
static char *own_group(const char *root, bool unified) {
  FILE *file = open_in(root, "proc/self/cgroup");
  char *line = nullptr, *group = nullptr;
  for (size_t size = 0; file && !group && getline(&line, &size, file) > 0;) {
    char *rest = line;
    strsep(&rest, ":");
    char *controllers = strsep(&rest, ":");
    if (rest && (unified ? !*controllers : lists_cpu(controllers)))
      group = strndup(rest, strcspn(rest, "\n"));
  }
  free(line);
  if (file)
    fclose(file);
  return group;
}

// Spaces and the like are written as three octal digits.
static void unescape(char *text) {
  char *to = text;
  for (; *text; text++, to++) {
    *to = *text;
    if (*text == '\\' && strspn(text + 1, "01234567") >= 3) {
      *to =
          (char)((text[1] - '0') * 64 + (text[2] - '0') * 8 + (text[3] - '0'));
      text += 3;
    }
  }
  *to = 0;
}

// A container's mount shows only the part of the hierarchy under `top`.
static void lower_to_groups(struct adapt_quota *quota, const char *root,
                            char *top, char *mount, bool unified) {
  unescape(top);
  unescape(mount);
  char *group = own_group(root, unified), *path = nullptr;
  size_t hidden = strcmp(top, "/") ? strlen(top) : 0;
  if (group && !strncmp(group, top, hidden) &&
      (!group[hidden] || group[hidden] == '/') && !strstr(group, "/..") &&
      asprintf(&path, "%s%s%s", root, mount, group + hidden) >= 0) {
    const char *highest = path + strlen(root) + strlen(mount);
    for (char *end = strchr(path, 0); end && end >= highest;
         end = strrchr(path, '/')) {
      *end = 0;
      uint32_t here = quota_of(path, unified);
      struct stat status;
      if (here < UINT32_MAX && here <= quota->cores && !stat(path, &status))
        *quota = (struct adapt_quota){here, status.st_ino};
    }
    free(path);
  }
  free(group);
}

struct adapt_quota adapt_read_quota(const char *root) {
  struct adapt_quota quota = {.cores = UINT32_MAX};
  FILE *mounts = open_in(root, "proc/self/mountinfo");
  if (!mounts)
    return quota;
  char *line = nullptr;
  for (size_t size = 0; getline(&line, &size, mounts) > 0;) {
    // id parent device top mount options... - type source options
    char *type = strstr(line, " - cgroup"), *rest = line, *fields[5];
    if (!type)
      continue;
    bool unified = type[strlen(" - cgroup")] == '2';
    if (!unified && !lists_cpu(strrchr(type, ' ') + 1))
      continue;
    for (int i = 0; i < 5; i++)
      fields[i] = strsep(&rest, " ");
    if (rest)
      lower_to_groups(&quota, root, fields[3], fields[4], unified);
  }
  free(line);
  fclose(mounts);
  return quota;
}

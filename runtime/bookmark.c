#include "runtime/bookmark.h"

#include "runtime/libc.h"
#include "runtime/text.h"

#include <stdint.h>
#include <sys/syscall.h>

#pragma weak fgets
#pragma weak syscall

#define ANY_VERSION "adapt-journal "
#define OWN_VERSION ANY_VERSION ADAPT_VERSION " "

void adapt_leave_bookmark(const struct adapt_journal *journal) {
  struct adapt_text name = {0};
  adapt_print(&name, OWN_VERSION "%ju", (uintmax_t)(uintptr_t)journal);
  long file = syscall && !name.failed
                  ? syscall(SYS_memfd_create, name.bytes, MFD_CLOEXEC)
                  : -1;
  free(name.bytes);
  if (file < 0)
    return;
  // NOLINTNEXTLINE(bugprone-unused-return-value): it is found by its name.
  mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE, (int)file, 0);
  syscall(SYS_close, file);
}

static void *address_in(const char *digit) {
  uintptr_t address = 0;
  for (; *digit >= '0' && *digit <= '9'; digit++)
    address = 10 * address + (uintptr_t)(*digit - '0');
  return (void *)address;
}

struct adapt_bookmarks
adapt_read_bookmarks(bool (*fits)(const struct adapt_journal *)) {
  static const char any[] = " /memfd:" ANY_VERSION,
                    own[] = " /memfd:" OWN_VERSION;
  struct adapt_bookmarks marks = {0};
  FILE *maps = fgets ? fopen("/proc/self/maps", "re") : nullptr;
  if (!maps)
    return marks;
  for (char line[256]; fgets(line, sizeof line, maps);) {
    const char *name = strstr(line, own);
    if (!name)
      marks.of_other_versions |= strstr(line, any) != nullptr;
    else if (fits(address_in(name + sizeof own - 1)))
      marks.found = address_in(name + sizeof own - 1);
  }
  fclose(maps);
  return marks;
}

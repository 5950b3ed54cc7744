// System calls that sharing makes in any program, without libc's names for
// them. The program may define those itself, and its threads must not be
// cancelled, or see errno change, inside one.
#ifndef ADAPT_KERNEL_H
#define ADAPT_KERNEL_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// No descriptor is kept for long: the host may close it and reuse its number.
static inline int adapt_open(const char *path, int flags) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC,
                      S_IRUSR | S_IWUSR);
}

// These two take a failed open.
static inline ssize_t adapt_read(int file, void *bytes, size_t size) {
  return file < 0 ? -1 : syscall(SYS_read, file, bytes, size);
}

static inline void adapt_close(int file) {
  if (file >= 0)
    syscall(SYS_close, file);
}

// For under a second.
static inline void adapt_nap(uint64_t ns) {
  int saved = errno;
  syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = (long)ns}, nullptr);
  errno = saved;
}

#endif

// Calls every kernel at every trip count, on fresh input from the file that is
// its standard input, and writes out each result. System calls do the copying
// because qemu is slow while it traces.
#include "kernel.h"

#include <stddef.h>

// A bare-metal target has no <unistd.h>.
long lseek(int file, long offset, int whence);
long read(int file, void *to, size_t size);
long write(int file, const void *from, size_t size);

// Its address divides the trace into calls.
__attribute__((noinline)) void start_of_call(void) { __asm__ volatile(""); }

static int reload(void) {
  return lseek(0, 0, 0) == 0 && read(0, &input, sizeof input) == sizeof input;
}

int main(void) {
  if (!reload())
    return 1;
  for (int number = 0; number < KERNEL_COUNT; number++)
    for (int slot = 0; input.trips[slot]; slot++) {
      start_of_call();
      call_kernel(number, input.trips[slot]);
      if (write(1, input.out, sizeof input.out) != sizeof input.out ||
          !reload())
        return 1;
    }
  return 0;
}

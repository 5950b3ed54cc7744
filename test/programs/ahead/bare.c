// A program without libc, for x86-64 Linux.
unsigned first(int n);

__attribute__((force_align_arg_pointer)) void _start(void) {
  __asm__ volatile("syscall" : : "a"(60), "D"(first(9000) % 100));
}

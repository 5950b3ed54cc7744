// libc.a has rename() in a member that only a strong reference takes.
#include <stdio.h>

#include "kernel.c"

int main(void) { printf("%u %d\n", KERNEL(9000), rename("missing", "gone")); }

#include <stdatomic.h>

unsigned even(unsigned depth);
void look(atomic_int *flag);

unsigned odd(unsigned depth) { return depth ? even(depth - 1) + 5 : 2; }
int is_set(atomic_int *flag) { return *flag; }
void look_again(atomic_int *flag) { look(flag); }

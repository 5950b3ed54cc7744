#include <stdio.h>

unsigned first(int n), second(int n);

int main(void) {
  for (int n = 0; n < 20; n++)
    printf("%u %u\n", first(n), second(n * n * n));
}

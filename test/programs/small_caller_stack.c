// The caller is a pthread with a small stack; only a worker's iteration recurses deeply.
// THREADS: 2 3
// DECLINES: may need more stack
#include "checksum.h"
#include <pthread.h>

static unsigned descend(int depth) {
  char text[1000];
  snprintf(text, sizeof text, "%d", depth);
  return depth ? descend(depth - 1) * 3 + text[0] : 0;
}

static void *caller(void *unused) {
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    out[i] = descend(i * 1000);
  return NULL;
}

int main(void) {
  pthread_attr_t small;
  pthread_t thread;
  omp_get_max_threads();
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  pthread_create(&thread, &small, caller, NULL);
  pthread_join(thread, NULL);
  show("deep");
}

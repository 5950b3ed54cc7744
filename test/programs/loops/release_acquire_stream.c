// Relies on a store not sinking below a release and a load not rising above an
// acquire: two threads pass each element back and forth in lockstep.
#include "trial.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static unsigned request[1009], reply[1009];
static atomic_int sent, answered;

KERNEL static void *serve(void *count) {
  for (int i = 0, n = *(int *)count; i < n; i++) {
    while (atomic_load_explicit(&sent, memory_order_acquire) <= i)
      sched_yield();
    reply[i] = request[i] * 3 + 1;
    atomic_store_explicit(&answered, i + 1, memory_order_release);
  }
  return NULL;
}

KERNEL unsigned ask(unsigned value, int n) {
  // LOOP: left
  for (int i = 0; i < n; i++) {
    request[i] = value;
    atomic_store_explicit(&sent, i + 1, memory_order_release);
    while (atomic_load_explicit(&answered, memory_order_acquire) <= i)
      sched_yield();
    value = reply[i] ^ i;
  }
  return value;
}

int main(void) {
  unsigned hash = 1;
  for (int trip = 0; trip <= 21; trip++) {
    int n = trip <= 20 ? trip : 1009;
    pthread_t server;
    sent = answered = 0;
    pthread_create(&server, NULL, serve, &n);
    hash = ask(hash * 31, n);
    pthread_join(server, NULL);
  }
  printf("%u\n", hash);
}

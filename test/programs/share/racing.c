// Threads of two processes claim cores at once. Built from the runtime's sources,
// for ThreadSanitizer.
#include "runtime/clock.h"
#include "runtime/cores.h"
#include "runtime/region.h"
#include "runtime/share.h"

#include <sys/wait.h>

struct adapt_settings adapt_settings = {.share = {true, ADAPT_RULE_WAIT}};
static _Atomic unsigned waits;

static void *claim(void *fixed) {
  for (uint64_t end = adapt_now() + 500000000; adapt_now() < end;) {
    struct adapt_core_demand demand = {adapt_usable_cores(false), 0, fixed, true};
    if (!adapt_claim_cores(demand).cores && adapt_await_turn(demand).cores)
      waits++;
  }
  return NULL;
}

int main(void) {
  adapt_start_sharing();
  pid_t child = fork();
  pthread_t threads[3];
  for (long i = 0; i < 3; i++)
    pthread_create(&threads[i], NULL, claim, (void *)(i % 2));
  for (int i = 0; i < 3; i++)
    pthread_join(threads[i], NULL);
  int status = 0;
  if (child)
    wait(&status);
  return status || !waits;
}

#include "queue.h"

#include <limits.h>
#include <omp.h>
#include <stddef.h>

static int device_limit = INT_MAX;
static int devices, host;
// The hint on its lock avoids a fair one, on which everyone waits for a thread
// that has no core.
static struct job *waiting;

void queue_limit_devices(int most) { device_limit = most; }

static int usable_devices(void) {
  int present = omp_get_num_devices();
  return present < device_limit ? present : device_limit;
}

int queue_workers(void) { return usable_devices() + omp_get_max_threads(); }

int queue_worker(void) { return omp_get_thread_num(); }

static void run_deepest(void) {
  struct job *job = NULL;
#pragma omp critical(queue) hint(omp_sync_hint_uncontended)
  {
    job = waiting;
    waiting = job->next;
  }
  // The default device belongs to the task, which inherits its creator's.
  int worker = queue_worker();
  omp_set_default_device(worker < devices ? worker : host);
  job->run(job);
}

void queue_push(struct job *job) {
#pragma omp critical(queue) hint(omp_sync_hint_uncontended)
  {
    struct job **place = &waiting;
    while (*place && (*place)->depth > job->depth)
      place = &(*place)->next;
    job->next = *place;
    *place = job;
  }
  // A task stands for any one job, since OpenMP promises no order among tasks.
#pragma omp task
  run_deepest();
}

void queue_run(struct job *first) {
  devices = usable_devices();
  host = omp_get_initial_device();
  // The workers fill the host already. Besides, a libomp with assertions aborts
  // when a thread that has served in a `teams` region starts one itself.
  int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(1);
#pragma omp parallel num_threads(queue_workers())
#pragma omp single
  queue_push(first);
  omp_set_max_active_levels(levels);
}

// What /proc says about threads and cores. The formats are those of proc(5) and
// the kernel's sched-stats.rst. Whatever cannot be read counts as no load.
#ifndef ADAPT_PROC_H
#define ADAPT_PROC_H

#include "cost-model/share/claims.h"

// False if the threads cannot be listed.
bool adapt_visit_threads(void (*visit)(int thread, void *state), void *state);

// Tasks that run or wait for a core, on the whole machine.
uint32_t adapt_runnable_tasks(void);

// What the process's threads have spent waiting for a core.
uint64_t adapt_run_queue_ns(void);

// What these cores have not spent on any task; 0 if that is not known.
uint64_t adapt_idle_ns(const struct adapt_cpus *cpus);

// The letter that ps shows, such as T for stopped; 0 if the process is gone.
char adapt_process_state(int pid);

#endif

// One queue of jobs, from which the host's threads and every device draw. Each
// device has a thread of its own that feeds it, so a worker takes as many jobs
// as its speed allows and nobody divides the work beforehand.
#ifndef HYBRID_QUEUE_H
#define HYBRID_QUEUE_H

// The first member of a caller's struct, which must live until `run` starts.
struct job {
  void (*run)(struct job *);
  // The deepest job goes first, so a recursion has at most one open call per
  // worker on each level.
  int depth;
  struct job *next;
};

void queue_limit_devices(int most);

int queue_workers(void);

// Runs the job and all that it pushes. Within a job, the default device is that
// of its worker.
void queue_run(struct job *first);

// These two are for jobs to call. Workers are numbered from 0.
void queue_push(struct job *job);
int queue_worker(void);

#endif

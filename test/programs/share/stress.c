// usage: stress SEED ROUNDS
//
// Kills, stops and resumes working processes at random. All that run must make
// progress, and one that is left alone must get its cores back. Prints how long
// that took for those that had folded; a fixed team never gives up a thread.
#include "runtime/clock.h"
#include "runtime/ledger.h"
#include "test/seeded.h"
#include "work.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { WORKERS = 4, PATIENCE_S = 20, ALONE_EVERY = 5 };

static struct worker {
  pid_t pid;
  bool stopped, claims, folds;
  _Alignas(64) unsigned long beats;
} *workers, *self;

static struct adapt_ledger ledger;
static unsigned round_number;

static void fail(const char *what, const struct worker *worker) {
  fprintf(stderr, "round %u: process %d %s\n", round_number, worker->pid, what);
  exit(1);
}

static int beat(void) { return ++self->beats; }

static void start(struct worker *worker) {
  const char *rule = PICK("auto", "auto", "wait", "estimate-fold", "rsr-0");
  const char *kind = kinds[below(4)];
  *worker = (struct worker){.claims = below(5), .folds = !strstr(kind, "fixed")};
  pid_t pid = fork();
  if (pid) {
    worker->pid = pid;
    return;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  self = worker;
  while (!worker->claims)
    ++*(volatile unsigned long *)&worker->beats;
  setenv("ADAPT_SHARE", rule, 1);
  work(kind, beat, &worker->beats, -1u);
  abort();
}

static void signal_worker(struct worker *worker, int number) {
  int status = 0;
  if (waitpid(worker->pid, &status, WNOHANG))
    fail("has crashed", worker);
  kill(worker->pid, number);
  worker->stopped = number == SIGSTOP;
  if (number == SIGKILL) {
    waitpid(worker->pid, &status, 0);
    // What libomp removes at exit.
    char name[64];
    snprintf(name, sizeof name, "/__KMP_REGISTERED_LIB_%d_%u", worker->pid, getuid());
    shm_unlink(name);
    worker->pid = 0;
  }
}

static unsigned long beats_of(const struct worker *worker) {
  return *(const volatile unsigned long *)&worker->beats;
}

static void await_progress(const struct worker *worker) {
  unsigned long before = beats_of(worker);
  for (time_t end = time(NULL) + PATIENCE_S; beats_of(worker) == before; usleep(500))
    if (time(NULL) > end)
      fail("hangs", worker);
}

static bool has_its_cores(const struct worker *worker, uint64_t since) {
  adapt_read_ledger(&ledger);
  for (const struct adapt_slot *slot = ledger.copy.slot; slot < ledger.copy.slot + ledger.count; slot++)
    if (slot->pid == worker->pid && slot->renewed > since)
      return slot->claim.state == ADAPT_CLAIM_FITS && slot->claim.holds == slot->claim.wants;
  return false;
}

// Returns the time until the survivor had its cores.
static uint64_t leave_alone(struct worker *survivor) {
  for (struct worker *other = workers; other < workers + WORKERS; other++)
    if (other != survivor)
      signal_worker(other, below(2) ? SIGKILL : SIGSTOP);
  uint64_t start = adapt_now();
  for (; !has_its_cores(survivor, start); usleep(1000))
    if (adapt_now() - start > PATIENCE_S * 1000000000ull)
      fail("has lost a core", survivor);
  return adapt_now() - start;
}

static int by_value(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

int main(int argc, char **argv) {
  random_state = atol(argv[1]);
  unsigned rounds = atol(argv[2]), count = 0;
  uint64_t times[rounds];
  workers = mmap(NULL, WORKERS * sizeof *workers, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  adapt_join_ledger(&ledger);
  for (round_number = 1; round_number <= rounds; round_number++) {
    for (struct worker *worker = workers; worker < workers + WORKERS; worker++)
      if (!worker->pid)
        start(worker);
      else if (worker->stopped && below(2))
        signal_worker(worker, SIGCONT);
    usleep(below(40000));
    struct worker *chosen = &workers[below(WORKERS)];
    if (round_number % ALONE_EVERY || chosen->stopped || !chosen->claims) {
      signal_worker(chosen, (int[]){SIGKILL, SIGSTOP, SIGCONT}[below(3)]);
    } else {
      await_progress(chosen);
      times[count] = leave_alone(chosen);
      count += chosen->folds;
    }
    for (struct worker *worker = workers; worker < workers + WORKERS; worker++)
      if (worker->pid && !worker->stopped)
        await_progress(worker);
  }
  for (struct worker *worker = workers; worker < workers + WORKERS; worker++)
    if (worker->pid)
      signal_worker(worker, SIGKILL);
  qsort(times, count, sizeof *times, by_value);
  if (count)
    printf("%u rounds; cores came back %u times, after %lu ms (median), %lu ms (90%%), %lu ms (longest)\n",
           rounds, count, times[count / 2] / 1000000, times[count * 9 / 10] / 1000000, times[count - 1] / 1000000);
  return !count;
}

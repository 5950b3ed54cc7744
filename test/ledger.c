// Tests whom the ledger believes. Each view stands for a process.
#include "runtime/ledger.h"
#include "test/cases.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static struct adapt_ledger first, second;
static char path[] = "ledger-test-XXXXXX";
static const uint64_t START_NS = 100000000000, MS = 1000000;

static void remove_file(void) { unlink(path); }

static void reset(void) {
  if (seed == 1) {
    close(mkstemp(path));
    setenv("ADAPT_LEDGER", path, 1);
    atexit(remove_file);
  }
  remove_file();
  adapt_join_ledger(&first);
  adapt_join_ledger(&second);
  second.own.pid = getppid();
}

static void keep(void *state) { (void)state; }

static void renew(struct adapt_ledger *view, uint64_t now) {
  adapt_exchange_claims(view, now, keep, nullptr);
}

static unsigned peers(struct adapt_ledger *view, uint64_t now) {
  unsigned count = 0;
  adapt_read_ledger(view);
  for (uint32_t i = 0; i < view->count; i++)
    count += adapt_is_peer(view, &view->copy.slot[i], now);
  return count;
}

static void test_a_claim_counts_until_it_lapses_or_is_given_up(void) {
  renew(&first, START_NS);
  renew(&second, START_NS);
  CHECK(peers(&first, START_NS + below(ADAPT_LEASE_NS)) == 1);
  CHECK(peers(&second, START_NS) == 1);
  CHECK(peers(&first, START_NS + ADAPT_LEASE_NS + 1) == 0);
  adapt_leave_ledger(&second);
  CHECK(peers(&first, START_NS) == 0);
}

static void test_a_long_claim_counts_only_while_its_process_runs(void) {
  pid_t child = second.own.pid = fork();
  if (!child)
    _exit(pause());
  second.own.lasts = UINT32_MAX;
  renew(&second, START_NS);
  unsigned running = peers(&first, START_NS + 500 * MS);
  unsigned too_late = peers(&first, START_NS + ADAPT_LONGEST_CLAIM_NS + 1);
  kill(child, SIGSTOP);
  waitpid(child, nullptr, WUNTRACED);
  unsigned stopped = peers(&first, START_NS + 500 * MS);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  CHECK(running == 1 && !too_late && !stopped);
  CHECK(peers(&first, START_NS + 500 * MS) == 0);
}

static void test_strangers_hold_nothing_but_keep_their_slots(void) {
  if (seed % 2)
    second.own.version++;
  else
    second.own.pid = first.own.pid, second.own.pid_namespace++;
  renew(&second, START_NS);
  renew(&first, START_NS);
  CHECK(peers(&first, START_NS) == 0);
  CHECK(first.place == 2 && second.place == 1);
}

static void test_a_claim_from_another_clock_holds_nothing(void) {
  renew(&second, 2 * START_NS);
  CHECK(peers(&first, START_NS) == 0);
}

static void test_a_damaged_slot_holds_nothing(void) {
  renew(&second, START_NS);
  off_t at = below(sizeof second.copy.magic + sizeof second.own);
  int file = open(path, O_RDWR);
  char byte = 0;
  CHECK(pread(file, &byte, 1, at) == 1);
  byte ^= 1 << below(7);
  CHECK(seed % 2 ? pwrite(file, &byte, 1, at) == 1 : !ftruncate(file, at));
  close(file);
  CHECK(peers(&first, START_NS) == 0);
}

static void test_two_that_take_one_slot_part(void) {
  renew(&first, START_NS);
  remove_file();
  renew(&second, START_NS);
  CHECK(first.place == second.place);
  renew(&first, START_NS);
  CHECK(peers(&first, START_NS) == 1 && peers(&second, START_NS) == 1);
}

static void test_old_slots_are_used_again(void) {
  for (uint64_t i = 0; i < 20; i++) {
    second.own.pid++;
    renew(&second, START_NS + i * ADAPT_LONGEST_CLAIM_NS);
    CHECK(second.place == 1 || second.place == 2);
  }
}

static void test_a_ledger_of_another_user_is_not_used(void) {
  renew(&second, START_NS);
  if (chown(path, geteuid() + 1, (gid_t)-1))
    exit(77);
  renew(&first, START_NS);
  CHECK(!first.place && peers(&first, START_NS) == 0);
}

static void test_a_limit_on_file_size_is_not_fatal(void) {
  struct rlimit limit, low = {below(1000), 0};
  getrlimit(RLIMIT_FSIZE, &limit);
  low.rlim_max = limit.rlim_max;
  setrlimit(RLIMIT_FSIZE, &low);
  renew(&second, START_NS);
  setrlimit(RLIMIT_FSIZE, &limit);
  CHECK(peers(&first, START_NS) == 0);
}

static const struct test_case tests[] = {
    TEST(a_claim_counts_until_it_lapses_or_is_given_up),
    TEST(a_long_claim_counts_only_while_its_process_runs),
    TEST(strangers_hold_nothing_but_keep_their_slots),
    TEST(a_claim_from_another_clock_holds_nothing),
    TEST(a_damaged_slot_holds_nothing),
    TEST(two_that_take_one_slot_part),
    TEST(old_slots_are_used_again),
    TEST(a_ledger_of_another_user_is_not_used),
    TEST(a_limit_on_file_size_is_not_fatal),
};

int main(int argc, char **argv) {
  return run_case(argc, argv, tests, sizeof tests / sizeof *tests, reset);
}

#include "runtime/ledger.h"

#include "runtime/kernel.h"
#include "runtime/proc.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static_assert(sizeof(struct adapt_slot) == 1272, "part of the format");

static const char magic[16] = "adapt-ledger\n";

static uint64_t checksum_of(const struct adapt_slot *slot) {
  uint64_t sum = 1, word;
  for (size_t at = sizeof sum; at < sizeof *slot; at += sizeof word) {
    memcpy(&word, (const char *)slot + at, sizeof word);
    sum = (sum ^ sum >> 29 ^ word) * 0x9e3779b97f4a7c15;
  }
  return sum;
}

static void follow_user(struct adapt_ledger *ledger) {
  if (!ledger->chosen)
    snprintf(ledger->path, sizeof ledger->path, "/dev/shm/adapt-%u", geteuid());
}

void adapt_join_ledger(struct adapt_ledger *ledger) {
  const char *chosen = secure_getenv("ADAPT_LEDGER");
  char *end = ledger->path, *limit = ledger->path + sizeof ledger->path;
  if (!*end && chosen && *chosen) {
    // The program may change directory.
    if (*chosen != '/' && getcwd(end, sizeof ledger->path - 1))
      end = stpcpy(strchr(end, 0), "/");
    snprintf(end, (size_t)(limit - end), "%s", chosen);
    ledger->chosen = true;
  }
  follow_user(ledger);
  struct stat space = {0};
  fstatat(AT_FDCWD, "/proc/self/ns/pid", &space, 0);
  ledger->own = (struct adapt_slot){.pid_namespace = space.st_ino,
                                    .pid = getpid(),
                                    .version = ADAPT_LEDGER_VERSION};
  snprintf(ledger->own.name, sizeof ledger->own.name, "%s",
           program_invocation_short_name);
  ledger->place = ledger->count = 0;
}

static bool put(int file, const void *bytes, size_t size, size_t at) {
  // Writing past this limit raises a fatal signal.
  struct rlimit limit;
  return !getrlimit(RLIMIT_FSIZE, &limit) && at + size <= limit.rlim_cur &&
         lseek(file, (off_t)at, SEEK_SET) >= 0 &&
         syscall(SYS_write, file, bytes, size) == (long)size;
}

static enum adapt_ledger_fault load(struct adapt_ledger *ledger, int file) {
  struct stat status;
  ledger->count = 0;
  if (file < 0 || fstat(file, &status))
    return ADAPT_LEDGER_UNUSABLE;
  if (!S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
      status.st_mode & (S_IRWXG | S_IRWXO))
    return ADAPT_LEDGER_NOT_PRIVATE;
  ssize_t size = adapt_read(file, &ledger->copy, sizeof ledger->copy);
  if (size <= 0)
    return size ? ADAPT_LEDGER_UNUSABLE : ADAPT_LEDGER_SOUND;
  if ((size_t)size < sizeof magic ||
      memcmp(ledger->copy.magic, magic, sizeof magic) != 0)
    return ADAPT_LEDGER_FOREIGN;
  ledger->count =
      (uint32_t)(((size_t)size - sizeof magic) / sizeof(struct adapt_slot));
  for (struct adapt_slot *slot = ledger->copy.slot;
       slot < ledger->copy.slot + ledger->count; slot++)
    if (slot->renewed && slot->checksum != checksum_of(slot))
      slot->renewed = 0;
  return ADAPT_LEDGER_SOUND;
}

// If a standard stream is closed, what other threads write to it must not land
// in the ledger.
static int open_ledger(struct adapt_ledger *ledger, int flags) {
  // Or a process that has changed its user would make a file under the old
  // one's name, which that user could neither trust nor remove.
  follow_user(ledger);
  int placeholders[STDERR_FILENO + 1], count = 0;
  for (bool low = true; low && count <= STDERR_FILENO; count++) {
    placeholders[count] = adapt_open("/", O_PATH);
    low = placeholders[count] >= 0 && placeholders[count] <= STDERR_FILENO;
  }
  int file =
      adapt_open(ledger->path, flags | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
  while (count)
    adapt_close(placeholders[--count]);
  return file;
}

enum adapt_ledger_fault adapt_read_ledger(struct adapt_ledger *ledger) {
  int file = open_ledger(ledger, O_RDONLY);
  enum adapt_ledger_fault fault = load(ledger, file);
  adapt_close(file);
  return fault;
}

// A slot may be written just after `now` was read. One from far in the future
// was written on another clock.
static uint64_t age_of(const struct adapt_slot *slot, uint64_t now) {
  if (!slot->renewed || slot->renewed > now + ADAPT_LONGEST_CLAIM_NS)
    return UINT64_MAX;
  return slot->renewed < now ? now - slot->renewed : 0;
}

static bool is_own(const struct adapt_ledger *ledger,
                   const struct adapt_slot *slot) {
  return slot->pid == ledger->own.pid &&
         slot->pid_namespace == ledger->own.pid_namespace;
}

static bool keeps_place(const struct adapt_ledger *ledger) {
  return ledger->place && ledger->place <= ledger->count &&
         is_own(ledger, &ledger->copy.slot[ledger->place - 1]);
}

// 0 if the ledger is full.
static uint32_t find_place(const struct adapt_ledger *ledger, uint64_t now) {
  if (keeps_place(ledger))
    return ledger->place;
  uint32_t at = 0;
  while (at < ledger->count &&
         age_of(&ledger->copy.slot[at], now) <= ADAPT_LONGEST_CLAIM_NS)
    at++;
  return at < ADAPT_MOST_CLAIMS ? at + 1 : 0;
}

static void store(struct adapt_ledger *ledger, int file) {
  ledger->own.checksum = checksum_of(&ledger->own);
  // Whatever the umask.
  if (!ledger->count)
    fchmod(file, S_IRUSR | S_IWUSR);
  if (ledger->count || put(file, magic, sizeof magic, 0))
    put(file, &ledger->own, sizeof ledger->own,
        sizeof magic + (ledger->place - 1) * sizeof ledger->own);
}

void adapt_exchange_claims(struct adapt_ledger *ledger, uint64_t now,
                           void (*revise)(void *state), void *state) {
  int file = open_ledger(ledger, O_RDWR | O_CREAT);
  ledger->place =
      load(ledger, file) == ADAPT_LEDGER_SOUND ? find_place(ledger, now) : 0;
  if (!ledger->place)
    ledger->count = 0;
  revise(state);
  ledger->own.renewed = now;
  if (ledger->place)
    store(ledger, file);
  adapt_close(file);
}

void adapt_leave_ledger(struct adapt_ledger *ledger) {
  int file = ledger->place ? open_ledger(ledger, O_RDWR) : -1;
  ledger->own.renewed = 0;
  if (load(ledger, file) == ADAPT_LEDGER_SOUND && keeps_place(ledger))
    store(ledger, file);
  ledger->place = 0;
  adapt_close(file);
}

bool adapt_is_legible(const struct adapt_ledger *ledger,
                      const struct adapt_slot *slot) {
  return slot->renewed && slot->version == ADAPT_LEDGER_VERSION &&
         slot->pid_namespace == ledger->own.pid_namespace;
}

bool adapt_is_peer(const struct adapt_ledger *ledger,
                   const struct adapt_slot *slot, uint64_t now) {
  uint64_t age = age_of(slot, now);
  if (age > ADAPT_LONGEST_CLAIM_NS || age > slot->lasts + ADAPT_LEASE_NS ||
      !adapt_is_legible(ledger, slot) || is_own(ledger, slot))
    return false;
  if (age <= ADAPT_LEASE_NS)
    return true;
  // Inside a long entry a process cannot renew its claim.
  char state = adapt_process_state(slot->pid);
  return state == 'R' || state == 'S' || state == 'D';
}

// `adapt top`: the ledger's claims, as a table. It only reads.
#include "tools/top.h"

#include "runtime/clock.h"
#include "runtime/ledger.h"
#include "runtime/proc.h"
#include "tools/command.h"

#include <ctype.h>
#include <error.h>

enum { ONCE = '1', INTERVAL = 'd', NS_PER_MS = 1000000 };

struct request {
  bool once;
  uint32_t interval_ms;
};

static error_t parse(int key, char *text, struct argp_state *state) {
  struct request *request = state->input;
  if (key == ONCE)
    request->once = true;
  else if (key == INTERVAL)
    request->interval_ms =
        adapt_whole_argument(state, "--interval", text, 10, 3600000);
  else if (key == ARGP_KEY_ARG)
    argp_error(state, "unexpected argument '%s'", text);
  else
    return ARGP_ERR_UNKNOWN;
  return 0;
}

// As taskset lists them.
static int print_cpus(const struct adapt_cpus *cpus) {
  int width = 0;
  for (uint32_t first = 0, last = 0; first < ADAPT_MOST_CPUS; first = ++last) {
    if (!adapt_has_cpu(cpus, first))
      continue;
    while (adapt_has_cpu(cpus, last + 1))
      last++;
    width += printf(last > first ? "%s%u-%u" : "%s%u", width ? "," : "", first,
                    last);
  }
  return width;
}

static void print_cause(const struct adapt_claim *claim) {
  if (claim->state == ADAPT_CLAIM_CROWDED)
    printf("cannot fold; ");
  if (claim->rivals)
    printf("shares %s with %u Adapt process%s",
           claim->quota_group ? "its cores or quota" : "its cores",
           claim->rivals, claim->rivals == 1 ? "" : "es");
  if (claim->load)
    printf("%sother processes keep %u core%s busy", claim->rivals ? "; " : "",
           claim->load, claim->load == 1 ? "" : "s");
}

// False for a slot that no living process of ours has.
static bool print_slot(const struct adapt_ledger *ledger,
                       const struct adapt_slot *slot, uint64_t now) {
  static const char *const states[ADAPT_CLAIM_STATES] = {
      [ADAPT_CLAIM_FITS] = "running",
      [ADAPT_CLAIM_FOLDED] = "folded",
      [ADAPT_CLAIM_CROWDED] = "crowded",
      [ADAPT_CLAIM_TURN] = "in-turn",
      [ADAPT_CLAIM_WAITING] = "waiting"};
  const struct adapt_claim *claim = &slot->claim;
  char process = adapt_process_state(slot->pid);
  if (!adapt_is_legible(ledger, slot) || !process || process == 'Z' ||
      claim->state >= ADAPT_CLAIM_STATES)
    return false;
  bool holds = adapt_is_peer(ledger, slot, now);
  uint64_t since = holds ? claim->since : slot->renewed;
  printf("%7d  ", slot->pid);
  // A program chooses its own name.
  for (const char *c = slot->name; c < slot->name + sizeof slot->name; c++)
    putchar(!*c ? ' ' : isgraph((unsigned char)*c) ? *c : '?');
  printf("%5u %5u  %-7s %7.1f  ", claim->wants, holds ? claim->holds : 0,
         holds ? states[claim->state] : "lapsed",
         now > since ? (double)(now - since) / 1e9 : 0);
  int width = print_cpus(&claim->cpus);
  if (!holds || claim->state != ADAPT_CLAIM_FITS)
    printf("%*s", width < 9 ? 10 - width : 1, "");
  if (!holds)
    printf(tolower(process) == 't'
               ? "stopped"
               : "in serial code, or in an entry of unknown length");
  else if (claim->state != ADAPT_CLAIM_FITS)
    print_cause(claim);
  putchar('\n');
  return true;
}

static void read_or_fail(struct adapt_ledger *ledger) {
  enum adapt_ledger_fault fault = adapt_read_ledger(ledger);
  if (fault == ADAPT_LEDGER_UNUSABLE && errno != ENOENT)
    error(EXIT_FAILURE, errno, "cannot read %s", ledger->path);
  if (fault == ADAPT_LEDGER_NOT_PRIVATE || fault == ADAPT_LEDGER_FOREIGN)
    error(EXIT_FAILURE, 0,
          "%s is %s, so processes do without it; remove it, or set "
          "ADAPT_LEDGER to another path",
          ledger->path,
          fault == ADAPT_LEDGER_FOREIGN ? "damaged or not a ledger"
                                        : "not a file that only you can use");
}

static void print_ledger(const struct adapt_ledger *ledger) {
  uint64_t now = adapt_now();
  bool any = false;
  puts("    PID  NAME            WANTS HOLDS  STATE   SECONDS  CPUS      WHY");
  for (uint32_t i = 0; i < ledger->count; i++)
    any |= print_slot(ledger, &ledger->copy.slot[i], now);
  if (!any)
    puts("No process claims any core.");
}

int adapt_top(int argc, char **argv) {
  static const struct argp_option options[] = {
      {"once", ONCE, nullptr, 0,
       "Print one snapshot, as when the output is not a terminal", 0},
      {"interval", INTERVAL, "MS", 0, "Between updates (default: 500)", 0},
      {0},
  };
  static const struct argp argp = {
      .options = options,
      .parser = parse,
      .doc = "Show which of your Adapt processes hold which cores, and which "
             "are folded or waiting and why. Ctrl-C ends it."};
  static struct adapt_ledger ledger;
  struct request request = {!isatty(STDOUT_FILENO), 500};
  adapt_parse_arguments(&argp, argc, argv, &request);
  adapt_join_ledger(&ledger);
  for (;;) {
    read_or_fail(&ledger);
    if (!request.once)
      fputs("\33[H\33[J", stdout);
    print_ledger(&ledger);
    if (request.once || fflush(stdout))
      return EXIT_SUCCESS;
    nanosleep(&(struct timespec){request.interval_ms / 1000,
                                 request.interval_ms % 1000 * (long)NS_PER_MS},
              nullptr);
  }
}

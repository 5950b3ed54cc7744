#include "tools/calibrate/progress.h"

#include "runtime/clock.h"

#include <math.h>
#include <sys/ioctl.h>

enum { REDRAW_NS = 100000000, BAR = 20 };

static struct {
  bool redraws;
  uint32_t teams, begun, threads;
  uint64_t due;
} progress;

void adapt_start_progress(uint32_t teams, uint32_t seconds) {
  const char *terminal = getenv("TERM");
  progress.redraws =
      isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
  progress.teams = teams;
  fprintf(stderr, "Measuring operations and %u team size%s for up to %u s\n",
          teams, teams == 1 ? "" : "s", seconds);
}

void adapt_show_next_team(uint32_t threads) {
  progress.begun++;
  progress.threads = threads;
  progress.due = 0;
  adapt_show_progress(0);
}

void adapt_show_progress(double done) {
  if (!progress.redraws || adapt_now() < progress.due)
    return;
  progress.due = adapt_now() + REDRAW_NS;
  double share = (progress.begun - 1 + fmin(done, 1)) / progress.teams;
  char bar[BAR + 1] = "", line[80];
  memset(bar, '#', (size_t)(share * BAR));
  snprintf(line, sizeof line, "%3d%% [%-*s] %u threads", (int)(100 * share),
           BAR, bar, progress.threads);
  // A line that wraps cannot be redrawn.
  struct winsize window = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  fprintf(stderr, "\r%.*s\033[K",
          window.ws_col ? window.ws_col - 1 : (int)sizeof line, line);
}

void adapt_end_progress(void) {
  if (progress.redraws)
    fputs("\r\033[K", stderr);
}

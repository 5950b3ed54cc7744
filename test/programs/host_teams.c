// Under `teams` and `target`, libomp sizes a team by other rules.
// DECLINES: cannot be folded
#include "checksum.h"

static void ask(unsigned *slots) {
// CLASS: foldable
#pragma omp parallel num_threads(4)
  slots[omp_get_thread_num()] = omp_get_num_threads() + 9 * omp_get_level() +
                                99 * omp_get_team_size(1);
// CLASS: resizable
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    slots[i] += i;
}

int main(void) {
  for (int round = 0; round < 12; round++) {
#pragma omp teams num_teams(1 + round % 2) thread_limit(1 + round % 3)
    ask(out + 8 * omp_get_team_num());
    show("limited");
#pragma omp teams num_teams(1 + round % 2)
    ask(out + 8 * omp_get_team_num());
    show("unlimited");
#pragma omp target thread_limit(1 + round % 3) map(out)
    ask(out);
    show("target");
    ask(out);
    show("outside");
  }
}

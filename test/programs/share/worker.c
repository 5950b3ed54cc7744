// usage: worker KIND [ROUNDS]
//        worker fork
//        worker talk ROUNDS
//
// Works, by default without end. `fork` goes on in two processes, and prints the
// second one's id. `talk` exchanges a byte over its standard streams before each region.
#include "work.h"

#include <stdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static unsigned long beats, rounds = -1u;

static int count(void) { return beats++ < rounds; }

static int talk(void) {
  char byte = 0;
  return count() && write(1, &byte, 1) == 1 && read(0, &byte, 1) == 1;
}

int main(int argc, char **argv) {
  if (argc > 2)
    rounds = atol(argv[2]);
  if (!strcmp(argv[1], "talk")) {
    fixed_regions(talk);
    return beats <= rounds;
  }
  if (!strcmp(argv[1], "fork")) {
    rounds = 200;
    fixed_regions(count);
    pid_t child = fork();
    if (child)
      printf("%d\n", child), fflush(stdout);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    rounds = -1u;
    fixed_regions(count);
  }
  work(argv[1], count, &beats, rounds);
  puts("done");
  return 0;
}

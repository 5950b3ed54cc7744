// Times the kernel whose number is the argument, on the file "input".
#include "../drivers/sample.h"
#include "../micro/stopwatch.h"
#include "kernel.h"

enum { TRIPS_PER_BURST = 100000 };

static long run_for(double ns, int number, long trips) {
  long calls = 0, burst = TRIPS_PER_BURST / trips;
  for (double end = now_ns() + ns; now_ns() < end; calls += burst)
    for (long call = 0; call < burst; call++)
      call_kernel(number, trips);
  return calls;
}

int main(int argc, char **argv) {
  require(argc == 2, "naming a kernel");
  int number = (int)strtol(argv[1], NULL, 10);
  require(number >= 0 && number < KERNEL_COUNT, "finding the kernel");
  FILE *file = fopen("input", "rb");
  require(file && fread(&input, sizeof input, 1, file) == 1, "reading input");
  fclose(file);

  int trips = input.trips[0];
  require(trips > 0 && trips <= TRIPS_PER_BURST, "reading the trip count");
  call_kernel(number, trips);
  print_digest(sample_digest(0, input.out, sizeof input.out));

  // There are many kernels, and short runs keep the columns close in time.
  run_for(MEASURED_NS / 100, number, trips);
  double start = now_ns();
  long calls = run_for(MEASURED_NS / 10, number, trips);
  print_part(trips, now_ns() - start, calls * trips);
  return 0;
}

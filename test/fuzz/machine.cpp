// The machine file, as the pass reads it. What it accepts must be safe for the
// scheduler and the policies to index and divide by.
#include "pass/MachineFile.h"

#include <sys/mman.h>
#include <unistd.h>

static void require(bool Holds) {
  if (!Holds)
    abort();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const int File = memfd_create("machine", 0);
  require(ftruncate(File, 0) == 0 &&
          pwrite(File, Data, Size, 0) == static_cast<ssize_t>(Size));
  adapt::MachineFile Machine("/proc/self/fd/" + std::to_string(File));
  llvm::LLVMContext Context;
  Context.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *, void *) {});
  if (!Machine.isUsable(Context))
    return 0;
  require(Machine.Core || Machine.Teams);
  if (Machine.Core)
    for (const auto &Timing : Machine.Core->Timings)
      require(Timing.Unit < ADAPT_UNITS &&
              Machine.Core->Core.units[Timing.Unit] > 0 && Timing.Latency > 0 &&
              Timing.Occupancy > 0 && Timing.Occupancy <= UINT8_MAX);
  if (Machine.Teams)
    require(Machine.Teams->teams > 0 &&
            Machine.Teams->teams <= ADAPT_MOST_TEAMS &&
            Machine.Teams->team[0].threads > 1 &&
            !Machine.Teams->counter[ADAPT_COUNTER_BYTES - 1]);
  for (double Cost : Machine.Costs.cost)
    require(Cost > 0);
  return 0;
}

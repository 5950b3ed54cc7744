// A processor that is described by a table instead of by LLVM: the one in
// `-adapt-machine=FILE`, or a typical out-of-order core.
#ifndef ADAPT_PASS_PIPELINE_MACHINE_H
#define ADAPT_PASS_PIPELINE_MACHINE_H

#include "pass/pipeline/Body.h"
#include "pass/pipeline/Selection.h"

namespace adapt {

class Fields;

struct Machine {
  enum Operation : uint8_t {
    Integer,
    Multiply,
    Divide,
    Load,
    Store,
    FloatAdd,
    FloatMultiply,
    FloatMultiplyAdd,
    FloatDivide,
    Branch,
    Operations
  };
  struct Timing {
    unsigned Latency, Unit, Occupancy;
  };

  bool InOrder = true;
  /// Register counts of 0 are the target's.
  adapt_core Core{};
  std::array<Timing, Operations> Timings{};

  static Machine typicalOutOfOrder();
  /// Issues one operation a cycle, and takes `Degree` cycles for each.
  static Machine superpipelined(unsigned Degree);
  static Machine read(Fields Core);

  Selection select(const Body &Loop,
                   const llvm::TargetTransformInfo &TTI) const;
};

} // namespace adapt

#endif

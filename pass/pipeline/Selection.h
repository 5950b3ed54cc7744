// The machine instructions that a Body is expected to become.
#ifndef ADAPT_PASS_PIPELINE_SELECTION_H
#define ADAPT_PASS_PIPELINE_SELECTION_H

#include "cost-model/loop/graph.h"

#include "llvm/IR/Instruction.h"

namespace adapt {

/// The register file of pointers and counters.
constexpr unsigned IntegerFile = 0;

struct MachineOp {
  llvm::Instruction *Owner; // in the body
  adapt_op Cost;
  struct Read {
    unsigned Op, Latency;
    bool Carried;
  };
  llvm::SmallVector<Read, 3> Reads;
  /// The operand, if any, whose register the result takes.
  llvm::Value *Overwritten = nullptr;
};

struct Selection {
  adapt_core Core{};
  std::vector<MachineOp> Ops;
  adapt_op Addition{}, Branch{}, Move[ADAPT_FILES]{};
  /// Whether a call or a branch is among them.
  bool Irregular = false;
};

} // namespace adapt

#endif

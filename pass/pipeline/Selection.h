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
    unsigned Op, Latency, Distance;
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
  /// Whether `Reads` is filled in.
  bool FromBackEnd = false;
  /// Whether two neighbouring accesses can cost as little as one.
  bool PairsLoads = false, PairsStores = false;
};

inline adapt_op asControl(adapt_op Op) {
  Op.role = ADAPT_CONTROL;
  Op.registers = 0;
  return Op;
}

/// The last two operations of every graph.
inline void addCounterAndBranch(adapt_graph &Plain, const Selection &Selected) {
  unsigned Counter = adapt_add_op(&Plain, asControl(Selected.Addition));
  adapt_add_dependence(&Plain, Counter,
                       adapt_add_op(&Plain, asControl(Selected.Branch)),
                       Selected.Addition.last_write, 0, false);
}

} // namespace adapt

#endif

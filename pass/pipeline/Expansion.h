// Writes the prologue, kernel and epilogue of a schedule.
//
// Iterations are numbered as if the kernel made one pass. A value that the pass
// needs from before itself becomes a phi, whose next value is that of `unroll`
// iterations later.
//
// For an in-order core the kernel is pinned, as the back end's scheduler knows
// nothing of what the previous pass left in flight. `llvm.fake.use` costs no
// instruction, and nothing is scheduled across it; `freeze` hides the pointers
// and the counter from strength reduction.
#ifndef ADAPT_PASS_PIPELINE_EXPANSION_H
#define ADAPT_PASS_PIPELINE_EXPANSION_H

#include "cost-model/loop/kernel.h"
#include "pass/pipeline/Graph.h"

#include "llvm/IR/IRBuilder.h"

namespace adapt {

class Expansion {
public:
  enum Part : uint8_t { Prologue, Kernel, Epilogue, Parts };

  struct Setting {
    std::array<llvm::BasicBlock *, Parts> Blocks; // empty
    llvm::Value *Passes;                          // at least one
    llvm::SmallVector<llvm::Value *> GroupStarts;
    llvm::DenseMap<llvm::Value *, llvm::Value *> Inputs;
    bool Pinned;
  };

  /// Leaves the epilogue without a terminator.
  Expansion(const Graph &G, const adapt_kernel &Schedule, Setting Given);

  /// A value of the body in the last iteration that the pipeline runs, or, for a
  /// phi, in the one after that.
  llvm::Value *last(llvm::Value *V, bool After);

private:
  llvm::Value *valueOf(llvm::Value *V, int Iteration, Part In);
  llvm::Value *initial(llvm::Value *V, int Iteration);
  llvm::Value *address(const Access &A, int Iteration, Part In);
  void emit(const Node &N, int Iteration, Part In);
  void emitRamp(Part In);
  void emitKernel();
  llvm::PHINode *carry(llvm::Value *Start);
  llvm::Value *hidden(llvm::Value *Next);
  void closePhis();

  const Graph &G;
  const adapt_kernel &Schedule;
  Setting Given;
  llvm::IRBuilder<> B;
  llvm::DenseMap<std::pair<llvm::Value *, int>, llvm::Value *> Made[Parts];
  llvm::SmallVector<std::tuple<llvm::PHINode *, llvm::Value *, int>> OpenPhis;
  /// A stream's pointer, and the offset in its group that it stands for.
  struct Cursor {
    llvm::Value *Pointer = nullptr;
    int64_t Offset = 0;
  };
  llvm::SmallVector<Cursor> Cursors;
};

} // namespace adapt

#endif

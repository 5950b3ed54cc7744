// Writes the prologue, kernel and epilogue of a schedule.
//
// Iterations are numbered as if the kernel made one pass. A value that the pass
// needs from before itself becomes a phi, whose next value is that of `unroll`
// iterations later.
#ifndef ADAPT_PASS_PIPELINE_EXPANSION_H
#define ADAPT_PASS_PIPELINE_EXPANSION_H

#include "cost-model/loop/kernel.h"
#include "pass/pipeline/Graph.h"

#include "llvm/IR/IRBuilder.h"

namespace adapt {

class Expansion {
public:
  /// The remainder runs the iterations that do not fill a pass, one by one.
  enum Part : uint8_t { Prologue, Kernel, Epilogue, Remainder, Parts };

  struct Setting {
    /// Empty. There is no remainder if the kernel is not unrolled.
    std::array<llvm::BasicBlock *, Parts> Blocks;
    llvm::BasicBlock *Done;
    llvm::Value *Passes, *LeftOver = nullptr;
    llvm::SmallVector<llvm::Value *> GroupStarts;
    llvm::DenseMap<llvm::Value *, llvm::Value *> Inputs;
    bool Pinned; // for an in-order core
  };

  Expansion(const Graph &G, const adapt_kernel &Schedule, Setting Setup);

  /// What a value of the body was in the last iteration, as a phi in `Done`.
  llvm::Value *last(llvm::Value *V);

private:
  llvm::Value *valueOf(llvm::Value *V, int Iteration, Part In);
  llvm::Value *initial(llvm::Value *V, int Iteration);
  llvm::Value *address(const Access &A, int Iteration, Part In);
  void emit(const Node &N, int Iteration, Part In);
  void emitRamp(Part In);
  void placeCursors();
  void emitLoop(Part In, const adapt_kernel &Order, int First,
                llvm::Value *Count, llvm::BasicBlock *Exit);
  llvm::PHINode *carry(llvm::Value *Start, Part In);
  llvm::Value *hidden(llvm::Value *Next, Part In);
  void closePhis();

  const Graph &G;
  const adapt_kernel &Schedule;
  int Overlapped; // the iterations of prologue, one pass and epilogue
  Setting Given;
  llvm::IRBuilder<> B;
  llvm::DenseMap<std::pair<llvm::Value *, int>, llvm::Value *> Made[Parts];
  llvm::SmallVector<std::tuple<llvm::PHINode *, llvm::Value *, int, Part>>
      OpenPhis;
  /// A stream's pointer, and the offset in its group that it stands for.
  struct Cursor {
    llvm::Value *Pointer = nullptr;
    int64_t Offset = 0;
  };
  llvm::SmallVector<Cursor> Cursors;
};

} // namespace adapt

#endif

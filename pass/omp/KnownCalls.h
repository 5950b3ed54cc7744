// What the entry points of libomp and of the language runtimes do, by name.
#ifndef ADAPT_PASS_OMP_KNOWNCALLS_H
#define ADAPT_PASS_OMP_KNOWNCALLS_H

#include "llvm/IR/InstrTypes.h"

namespace adapt {

enum class Role : uint8_t {
  Unknown, // includes every function that has a body here

  // Entering a region.
  Fork,
  ForkIf,
  BeginSerialized,
  EndSerialized,
  PushNumThreads,
  PushProcBind,

  // Constructs, which bind to the innermost team.
  StaticInit,
  DispatchInit,
  DispatchNext,
  Barrier,
  Elect, // single and master
  Masked,
  EndElect,
  Reduce,
  EndReduce,
  CopyPrivate,
  Turn,     // ordered and doacross
  Sequence, // means nothing to one thread that runs iterations in order

  // The rest of libomp.
  GlobalThreadNum,
  TeamQuery,
  NewTask,
  Task,
  Setting, // lasts until the end of the region
  OtherOpenMP,

  // Functions that do the same on any thread.
  Math,
  Scan, // reads, and may write through its first argument, for as long as it
        // must
  Sort, // calls its last argument
  Allocate,
  Free,
  Acquire,
  Release,
  BeginCatch,
  EndCatch,
  Flush,
  Clock,
  Output,
  Stream, // a C++ stream, whose buffer can be the user's
  Typed,  // Fortran: may call a derived type's finaliser, assignment or output
  Neutral,

  ThreadState,
};

Role roleOf(const llvm::CallBase &Call);
Role roleOf(const llvm::Value *V);

inline bool isConstruct(Role R) {
  return R >= Role::StaticInit && R <= Role::Sequence;
}

bool isMathFunction(llvm::StringRef Name);

/// A math function, or the destructor of a standard exception.
bool isHarmlessCallback(const llvm::Function &F);

/// The function that is called by name, if one is.
llvm::Function *namedCallee(const llvm::CallBase &Call);

/// Whether a loop has an ordered clause, or a schedule that folding lacks.
bool takesTurns(const llvm::CallBase &Init);

/// The function whose body will run, if that is certain and it is here.
llvm::Function *visibleCallee(const llvm::CallBase &Call);

/// The operands of __kmpc_for_static_init_* and __kmpc_dispatch_next_* that
/// point to the thread's share of a loop.
struct ShareOperands {
  llvm::Value *IsLast, *Lower, *Upper, *Stride;
  explicit ShareOperands(const llvm::CallBase &Call);
};

/// The type of a worksharing loop's counter, from the entry point's suffix.
struct CounterType {
  llvm::IntegerType *Type;
  bool Signed;
  explicit CounterType(const llvm::CallBase &Call);
};

enum class Schedule : uint8_t {
  Blocked,    // one contiguous share per thread
  OnDemand,   // any thread may get every chunk
  RoundRobin, // static with chunks, or not known until run time
  Foreign,    // not a loop of a parallel region
};

Schedule scheduleOf(const llvm::CallBase &Init);

/// For `distribute parallel for schedule(static, 1)` clang has no loop over a
/// chunk: it never reads the upper bound, and steps by the stride.
bool stepsByStride(const llvm::CallBase &Init);

} // namespace adapt

#endif

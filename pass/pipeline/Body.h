// A private copy of a loop's one block, in the form in which it is scheduled.
// Making it leaves the function as it is.
//
// Addresses that advance by a constant become offsets from a few pointers, the
// streams, which a kernel updates once per pass. Other regular addresses become
// a chain of additions. The exit test, and whatever served only it or those
// addresses, is gone.
#ifndef ADAPT_PASS_PIPELINE_BODY_H
#define ADAPT_PASS_PIPELINE_BODY_H

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"

namespace adapt {

/// Start + Step * iteration, both of which can be computed before the loop.
struct Progression {
  const llvm::SCEV *Start, *Step;
};

/// Addresses that stay a constant distance apart.
///
/// Where the stride is known only at run time, they are a constant number of
/// strides and bytes apart. Steps and offsets then count a stride as
/// NominalStride bytes, which tells the truth about overlaps as long as the
/// real one is at least High - Low.
struct Group {
  static constexpr int64_t NominalStride = 1 << 26;

  const llvm::SCEV *Start, *Stride; // null for a constant step
  int64_t Step;
  int64_t Low, High; // the bytes touched in one step or stride, from its start
  int64_t LastStride = 0; // of a step, that is touched
};

struct Stream {
  unsigned Group;
  llvm::Value *Pointer; // stands for the address of each of its accesses
};

struct Access {
  llvm::Instruction *Source, *Copy;
  int64_t Size;
  std::optional<unsigned> Group, Stream;
  int64_t Offset = 0; // from the group's start
  /// Where its stream's pointer goes: in the copy or, if that takes no offset,
  /// in an instruction of its own.
  llvm::Use *Address = nullptr;

  bool isStore() const { return llvm::isa<llvm::StoreInst>(Source); }
  // For an access that is known to have one.
  // NOLINTBEGIN(bugprone-unchecked-optional-access)
  unsigned group() const { return *Group; }
  unsigned stream() const { return *Stream; }
  // NOLINTEND(bugprone-unchecked-optional-access)
};

class Body {
public:
  Body(llvm::Loop &L, llvm::ScalarEvolution &SE,
       const llvm::TargetTransformInfo &TTI);

  /// A phi's first value is that on entry, and its second the next iteration's.
  llvm::BasicBlock &block() const { return *Block; }
  bool defines(const llvm::Value *V) const {
    const auto *I = llvm::dyn_cast<llvm::Instruction>(V);
    return I && I->getParent() == Block.get();
  }
  bool isResult(const llvm::Value *Copy) const {
    return llvm::is_contained(llvm::make_second_range(Results), Copy);
  }

  llvm::Loop &L;
  llvm::ScalarEvolution &SE;
  llvm::SmallVector<Access, 0> Accesses; // in program order
  llvm::SmallVector<Group> Groups;
  llvm::SmallVector<Stream> Streams;
  llvm::DenseMap<const llvm::Value *, const Access *>
      Streamed; // by Address's user
  /// The values that are used after the loop: each is either a progression or
  /// has a copy.
  llvm::MapVector<llvm::Value *, Progression> Progressions;
  llvm::MapVector<llvm::Value *, llvm::Value *> Results;
  /// Stand-ins for values that have yet to be computed before the loop.
  llvm::MapVector<const llvm::SCEV *, llvm::Value *> Inputs;
  /// Beyond this, offsets no longer fit the target's instructions.
  unsigned MostUnroll;
  /// Whether its `noalias` scopes hold for one iteration only.
  bool DeclaresScopes = false;

private:
  std::optional<Progression> progressionOf(llvm::Value *Source) const;
  void copyInstructions();
  void splitOperations();
  void eraseUnneeded();
  llvm::Value *standIn(llvm::Type *Ty);
  llvm::Value *input(const llvm::SCEV *Expression);
  // In Addresses.cpp.
  bool join(Access &A, Progression Address, Group &G) const;
  Group startGroup(const Access &First, Progression Address) const;
  void formGroups();
  void formStreams(const llvm::TargetTransformInfo &TTI);
  void formChain(llvm::ArrayRef<Access *> Members);
  void formChains();

  // Destroyed after the block that uses them.
  std::vector<std::unique_ptr<llvm::Argument>> StandIns;
  std::unique_ptr<llvm::BasicBlock> Block;
};

/// Whether the instruction only tells the optimiser something.
bool isHint(const llvm::Instruction &I);

/// Whether a load feeds a shuffle, or a store takes one. The two may become one
/// interleaved access.
bool isShuffled(const llvm::Instruction &Access);

bool fitsOneRegister(llvm::Type *Ty);

} // namespace adapt

#endif

#include "pass/omp/PrivateMemory.h"

#include "pass/omp/Regions.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {
namespace {

bool isPrivateObject(const Value *V) {
  return isa<AllocaInst>(V) || roleOf(V) == Role::Allocate;
}

/// Where the object's contents become undefined.
const Instruction *birthOf(const Instruction &Object) {
  const Instruction *Birth = &Object;
  for (const User *U : Object.users())
    if (const auto *Marker = dyn_cast<LifetimeIntrinsic>(U);
        Marker && Marker->getIntrinsicID() == Intrinsic::lifetime_start) {
      if (Birth != &Object)
        return &Object;
      Birth = Marker;
    }
  return Birth;
}

bool overwritesAll(const Instruction &Write, const Instruction &Object) {
  const auto *Slot = dyn_cast<AllocaInst>(&Object);
  const DataLayout &DL = Object.getDataLayout();
  std::optional<TypeSize> Size =
      Slot ? Slot->getAllocationSize(DL) : std::nullopt;
  if (!Size)
    return false;
  if (const auto *Store = dyn_cast<StoreInst>(&Write))
    return Store->getPointerOperand() == Slot &&
           DL.getTypeStoreSize(Store->getAccessType()) == *Size;
  const auto *Fill = dyn_cast<MemIntrinsic>(&Write);
  const auto *Length =
      Fill ? dyn_cast<ConstantInt>(Fill->getLength()) : nullptr;
  return Length && Fill->getRawDest() == Slot && Length->equalsInt(*Size);
}

/// Follows an address into callees, charging what they do to the outermost
/// call.
class AccessFinder {
public:
  explicit AccessFinder(Accesses &Found) : Found(Found) {}

  void run(Value &Object) {
    follow(&Object, nullptr);
    while (!Work.empty() && !Found.Escape) {
      auto [Pointer, Site] = Work.pop_back_val();
      for (Use &U : Pointer->uses())
        visit(U, Site);
    }
  }

private:
  void follow(Value *Pointer, Instruction *Site) {
    if (Seen.insert({Pointer, Site}).second)
      Work.emplace_back(Pointer, Site);
  }

  void visit(Use &U, Instruction *Site) {
    auto *I = cast<Instruction>(U.getUser());
    Instruction *Blamed = Site ? Site : I;
    if (isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst>(I))
      follow(I, Site);
    else if (isa<LoadInst>(I))
      Found.Reads.push_back(Blamed);
    else if (isa<StoreInst>(I) && U.getOperandNo() == 1)
      Found.Writes.push_back(Blamed);
    else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && U.getOperandNo() == 0)
      readAndWrite(Blamed);
    else if (auto *Call = dyn_cast<CallBase>(I); Call && Call->isArgOperand(&U))
      visitCall(*Call, U, Site);
    else if (!isa<ICmpInst>(I))
      Found.Escape = Blamed;
  }

  void visitCall(CallBase &Call, Use &U, Instruction *Site) {
    Instruction *Blamed = Site ? Site : &Call;
    unsigned Index = Call.getArgOperandNo(&U);
    Role R = roleOf(Call);
    Function *Callee = visibleCallee(Call);
    if (Call.isLifetimeStartOrEnd() || R == Role::Free)
      return;
    if (isConstruct(R)) {
      Found.Bookkeeping |= !Site;
    } else if (Argument *Captured = parameterFor(U)) {
      follow(Captured, Blamed);
    } else if (Callee && Index < Callee->arg_size()) {
      follow(Callee->getArg(Index), Blamed);
    } else if (Call.doesNotCapture(Index) || R == Role::Scan) {
      if (!Call.onlyWritesMemory(Index))
        Found.Reads.push_back(Blamed);
      if (!Call.onlyReadsMemory(Index))
        Found.Writes.push_back(Blamed);
      if (R == Role::Scan && Call.getType()->isPointerTy())
        follow(&Call, Site);
    } else {
      Found.Escape = Blamed;
    }
  }

  void readAndWrite(Instruction *I) {
    Found.Reads.push_back(I);
    Found.Writes.push_back(I);
  }

  Accesses &Found;
  SmallVector<std::pair<Value *, Instruction *>> Work;
  DenseSet<std::pair<Value *, Instruction *>> Seen;
};

} // namespace

Accesses::Accesses(Value &Object) { AccessFinder(*this).run(Object); }

bool pointsToPrivate(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return all_of(Objects, isPrivateObject);
}

bool isLongLived(const Value *Object, const Zones &Z) {
  return isPrivateObject(Object) && !Z.of(birthOf(*cast<Instruction>(Object)));
}

const Instruction *findCarriedRead(Instruction &Object, const Zones &Z) {
  Accesses Uses(Object);
  if (Uses.Bookkeeping)
    return nullptr;
  if (Uses.Escape)
    return Uses.Escape;
  // What only replicated code writes is the same in every thread.
  auto *Writer = find_if(Uses.Writes, [&](auto *I) { return Z.of(I); });
  if (Writer == Uses.Writes.end())
    return nullptr;

  // Scratch space: undefined at first, and used by one run of one construct. A
  // read then sees the latest write or nothing that it may rely on.
  const Zone *Home = Z.of(*Writer);
  const Loop *Around = Z.LI.getLoopFor(Home->Start->getParent());
  bool Scratch =
      Home->keepsLatestWrite() &&
      (!Around || Around->contains(birthOf(Object))) &&
      !(isa<CallBase>(Object) &&
        cast<CallBase>(Object).getCalledOperand()->getName() == "calloc") &&
      all_of(Uses.Writes, [&](auto *I) { return Z.of(I) == Home; });
  SmallVector<Instruction *> Resets;
  copy_if(Uses.Writes, std::back_inserter(Resets),
          [&](auto *Write) { return overwritesAll(*Write, Object); });
  for (const Instruction *Read : Uses.Reads) {
    const Zone *Here = Z.of(Read);
    bool Fresh = Here && any_of(Resets, [&](auto *Write) {
                   return Z.of(Write) == Here && Z.DT.dominates(Write, Read);
                 });
    if (!Fresh && !(Scratch && Here && Here->Construct == Home->Construct))
      return Read;
  }
  return nullptr;
}

} // namespace adapt

#include "pass/offload/Hazards.h"

#include "pass/SourceNames.h"
#include "pass/offload/HostVersion.h"
#include "pass/omp/KnownCalls.h"
#include "pass/omp/Regions.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr size_t MostMaps = 64;

std::optional<Hazard> checkMaps(const Launch &L) {
  constexpr uint64_t Plain =
      ADAPT_MAP_TO | ADAPT_MAP_FROM | ADAPT_MAP_ALWAYS | ADAPT_MAP_PARAMETER |
      ADAPT_MAP_PRIVATE | ADAPT_MAP_LITERAL | ADAPT_MAP_IMPLICIT |
      ADAPT_MAP_CLOSE | ADAPT_MAP_ATTACH | UINT64_MAX << ADAPT_MAP_MEMBER_SHIFT;
  if (!L.HasPlainMaps || L.Maps.size() > MostMaps)
    return ADAPT_STRUCTURED_MAP;
  for (const Map &Each : L.Maps) {
    // A pointer that no clause maps gets an empty section.
    bool Empty = Each.isData() && Each.has(ADAPT_MAP_IMPLICIT) &&
                 !Each.has(ADAPT_MAP_TO | ADAPT_MAP_FROM) &&
                 (!Each.Size || (isa<ConstantInt>(Each.Size) &&
                                 cast<ConstantInt>(Each.Size)->isZero()));
    if (Each.has(ADAPT_MAP_PRESENT) || Empty)
      return Hazard(ADAPT_RESIDENT_DATA, Each.Name);
    if (Each.has(~Plain))
      return Hazard(ADAPT_STRUCTURED_MAP, Each.Name);
  }
  return std::nullopt;
}

/// In the code as the front end made it, where no query has been answered yet.
std::optional<Hazard> checkCall(const CallBase &Call) {
  const Function *Callee = namedCallee(Call);
  if (!Callee)
    return ADAPT_DEVICE_CALL;
  StringRef Name = Callee->getName().split("$ompvariant").first;
  // <omp.h> answers some of these with variants.
  if (Name.contains("omp_is_initial_device") || Name.starts_with("omp_get_") ||
      Name.starts_with("omp_in_") || Name.starts_with("ompx_"))
    return Hazard(ADAPT_DEVICE_QUERY, Name);
  if (Name != Callee->getName())
    return Hazard(ADAPT_OTHER_DEVICE_CODE, Name);
  Role R = roleOf(Call);
  bool Known = Callee->isIntrinsic() || visibleCallee(Call) ||
               teamsBodyOf(Call) || isConstruct(R) ||
               bodyEnteredBy(const_cast<CallBase &>(Call)) ||
               is_contained({Role::GlobalThreadNum, Role::Math,
                             Role::PushNumThreads, Role::PushProcBind,
                             Role::BeginSerialized, Role::EndSerialized},
                            R) ||
               Name.starts_with("__kmpc_push_num_teams") ||
               (Name.starts_with("__kmpc_") &&
                (R == Role::Acquire || R == Role::Release)) ||
               // On the way to terminate().
               R == Role::BeginCatch || Name == "_ZSt9terminatev";
  return Known ? std::nullopt : std::optional(Hazard(ADAPT_DEVICE_CALL, Name));
}

std::optional<Hazard> checkCalls(Function &Kernel) {
  for (Function *F : reachedFrom(Kernel))
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (std::optional<Hazard> Found = checkCall(*Call))
          return Found;
  return std::nullopt;
}

SmallVector<const Value *> objectsOf(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, 0);
  return Objects;
}

bool isMapped(const Value *V) {
  return V->getType()->isPtrOrPtrVectorTy() &&
         any_of(objectsOf(V), IsaPred<Argument, LoadInst>);
}

/// Whether V, which is an address in Objects, is only subtracted from others
/// there.
bool endsInDifferences(const Value &V, ArrayRef<const Value *> Objects) {
  return all_of(V.users(), [&](const User *U) {
    if (Operator::getOpcode(U) == Instruction::Add)
      return endsInDifferences(*U, Objects);
    const auto *Taken = Operator::getOpcode(U) == Instruction::Sub
                            ? dyn_cast<PtrToIntInst>(U->getOperand(1))
                            : nullptr;
    return Taken && equal(objectsOf(Taken->getOperand(0)), Objects);
  });
}

/// The address of mapped data would tell where the region runs.
bool showsAddress(const Instruction &I) {
  if (isa<StoreInst, PtrToIntInst>(I))
    return isMapped(I.getOperand(0)) &&
           !(isa<PtrToIntInst>(I) &&
             endsInDifferences(I, objectsOf(I.getOperand(0))));
  if (!isa<ICmpInst>(I) || isa<ConstantPointerNull>(I.getOperand(1)) ||
      none_of(I.operand_values(), isMapped))
    return false;
  return objectsOf(I.getOperand(0)) != objectsOf(I.getOperand(1));
}

class AccessScan {
public:
  AccessScan(const Launch &L, const LoopInfo &LI) : L(L), LI(LI) {}

  MapUse run(Function &Copy) {
    for (Instruction &I : instructions(Copy)) {
      if (I.isVolatile() ||
          ((I.isAtomic() && !I.use_empty()) || isa<FenceInst>(I)))
        note(ADAPT_DEVICE_WAIT);
      if (auto *Call = dyn_cast<CallBase>(&I))
        scanCall(*Call);
      else if (std::optional<MemoryLocation> Place =
                   MemoryLocation::getOrNone(&I))
        scanAccess(I, *Place, !isa<LoadInst>(I));
      if (showsAddress(I))
        note(ADAPT_DEVICE_POINTER);
    }
    return Use;
  }

private:
  void note(const Hazard &Found) {
    if (!Use.Found)
      Use.Found = Found;
  }

  void scanCall(CallBase &Call) {
    if (auto *Fill = dyn_cast<MemIntrinsic>(&Call)) {
      scanAccess(Call, MemoryLocation::getForDest(Fill), true);
      if (auto *Move = dyn_cast<MemTransferInst>(Fill))
        scanAccess(Call, MemoryLocation::getForSource(Move), false);
      return;
    }
    auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call);
    bool Harmless =
        Intrinsic
            ? Intrinsic->isAssumeLikeIntrinsic() ||
                  (Call.doesNotAccessMemory() &&
                   !Intrinsic->getCalledFunction()->isTargetIntrinsic()) ||
                  is_contained({Intrinsic::stacksave, Intrinsic::stackrestore,
                                Intrinsic::prefetch},
                               Intrinsic->getIntrinsicID())
            : !visibleCallee(Call) && !isConstruct(roleOf(Call)) &&
                  !bodyEnteredBy(Call) && !teamsBodyOf(Call);
    // A device has its own lock for each critical section.
    if ((!Harmless && !Call.doesNotReturn()) || roleOf(Call) == Role::Acquire)
      note({ADAPT_DEVICE_CALL, Call.getCalledOperand()->getName()});
  }

  void scanAccess(const Instruction &I, const MemoryLocation &Place,
                  bool Writes) {
    for (const Value *Object : objectsOf(Place.Ptr)) {
      if (const auto *Variable = dyn_cast<GlobalVariable>(Object)) {
        if (!Variable->isConstant() || !Variable->hasDefinitiveInitializer())
          note({ADAPT_DEVICE_VARIABLE, Variable->getName()});
      } else if (const Map *Reached = mapOf(Object)) {
        scanMap(I, *Reached, Writes);
        if (mayCopyAttached(I, Place, *Reached))
          note({ADAPT_DEVICE_POINTER, Reached->Name});
      } else if (!isa<AllocaInst, UndefValue, ConstantPointerNull>(Object)) {
        note(ADAPT_DEVICE_POINTER);
      }
    }
  }

  /// Null unless the object is a parameter, or is loaded from one where a map
  /// is attached.
  const Map *mapOf(const Value *Object) const {
    int64_t Offset = 0;
    const auto *Load = dyn_cast<LoadInst>(Object);
    const auto *Parameter = dyn_cast<Argument>(
        Load ? GetPointerBaseWithConstantOffset(Load->getPointerOperand(),
                                                Offset, Load->getDataLayout())
             : Object);
    const Argument *Original =
        Parameter ? L.Kernel->getArg(Parameter->getArgNo()) : nullptr;
    const Map *Found = find_if(L.Maps, [&](const Map &Each) {
      return Load ? Each.Holder == std::pair(Original, Offset)
                  : Each.Parameter == Original;
    });
    return Original && Found != L.Maps.end() ? Found : nullptr;
  }

  /// Whether an access may take the bytes of an attached pointer, other than
  /// as the pointer that mapOf() follows.
  bool mayCopyAttached(const Instruction &I, const MemoryLocation &Place,
                       const Map &Reached) const {
    int64_t Begin = 0;
    bool Fixed = isa<Argument>(GetPointerBaseWithConstantOffset(
                     Place.Ptr, Begin, I.getDataLayout())) &&
                 Place.Size.hasValue();
    return any_of(L.Maps, [&](const Map &Each) {
      auto [Holder, Offset] = Each.Holder;
      if (!Holder || Holder != Reached.Parameter)
        return false;
      if (!Fixed)
        return !I.getType()->isFPOrFPVectorTy();
      return Begin < Offset + I.getDataLayout().getPointerSize() &&
             Offset < Begin + int64_t(Place.Size.getValue()) &&
             !I.getType()->isPointerTy();
    });
  }

  void scanMap(const Instruction &I, const Map &Reached, bool Writes) {
    size_t Index = &Reached - L.Maps.begin();
    if (Index >= MostMaps)
      return;
    bool HasMembers = any_of(L.Maps, [&](const Map &Each) {
      return Each.Type >> ADAPT_MAP_MEMBER_SHIFT == Index + 1 ||
             (Reached.Parameter && Each.Holder.first == Reached.Parameter);
    });
    if (!Reached.isData())
      note({ADAPT_DEVICE_POINTER, Reached.Name});
    else if (Writes && HasMembers)
      note({ADAPT_STRUCTURED_MAP, Reached.Name});
    else if (Writes && !Reached.has(ADAPT_MAP_FROM))
      note({ADAPT_UNRETURNED_WRITE, Reached.Name});
    Use.Written |= uint64_t(Writes) << Index;
    Use.InLoop |= uint64_t(LI.getLoopFor(I.getParent()) != nullptr) << Index;
  }

  const Launch &L;
  const LoopInfo &LI;
  MapUse Use;
};

} // namespace

std::string Hazard::cause() const {
  std::string Text = adapt_hazards[Kind].phrase;
  return Subject.empty() ? Text
                         : Text + " ('" + validText(demangle(Subject)) + "')";
}

MapUse findMapUse(const Launch &L, const PlainCopy &Copy,
                  FunctionAnalysisManager &FAM) {
  return AccessScan(L, FAM.getResult<LoopAnalysis>(Copy.function()))
      .run(Copy.function());
}

std::optional<Hazard> findHazard(const Launch &L, const MapUse &Use,
                                 const DeviceCode &Devices,
                                 FunctionAnalysisManager &FAM) {
  if (L.NamesDevice)
    return ADAPT_DEVICE_CLAUSE;
  if (!L.Kernel)
    return ADAPT_NO_HOST_VERSION;
  if (std::optional<Hazard> Found = checkMaps(L))
    return Found;
  if (std::optional<Hazard> Found = checkCalls(*L.Kernel))
    return Found;
  if (Use.Found)
    return Use.Found;
  if (!ignoresPartition(*L.Kernel, FAM))
    return ADAPT_SEES_PARTITION;
  return Devices.compare(*L.Kernel);
}

} // namespace adapt

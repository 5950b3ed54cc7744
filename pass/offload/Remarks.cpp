#include "pass/offload/Remarks.h"

#include "pass/SourceNames.h"
#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr const char *PassName = "adapt-offload";
constexpr unsigned LineBytes = 64;

/// Each n is a length that is known on entry.
std::string bytesMoved(const Launch &L, uint64_t Direction) {
  using namespace PatternMatch;
  uint64_t Fixed = 0;
  MapVector<const void *, uint64_t> Factors; // by length
  for (const Map &Each : L.Maps) {
    if (!Each.isData() || !Each.has(Direction))
      continue;
    uint64_t Factor = 0;
    Value *Length = nullptr;
    if (Each.Size && match(Each.Size, m_ConstantInt(Factor)))
      Fixed += Factor;
    else if (Each.Size &&
             match(Each.Size, m_c_Mul(m_Value(Length), m_ConstantInt(Factor))))
      Factors[Length] += Factor;
    else
      Factors[&Each] = 1;
  }
  std::string Terms;
  for (uint64_t Factor : make_second_range(Factors))
    Terms += Factor == 1 ? " + n" : " + " + std::to_string(Factor) + "*n";
  return Fixed || Terms.empty() ? std::to_string(Fixed) + Terms
                                : Terms.substr(3);
}

void addTraits(DiagnosticInfoOptimizationBase &Remark, const Launch &L) {
  Remark << "; an entry moves "
         << ore::NV("BytesTo", bytesMoved(L, ADAPT_MAP_TO))
         << " bytes to the device and "
         << ore::NV("BytesFrom", bytesMoved(L, ADAPT_MAP_FROM)) << " back";
}

/// The alignment of an array that is defined or allocated in sight; else 0.
uint64_t alignmentOf(const Map &Array, const DataLayout &Layout) {
  constexpr uint64_t OfMalloc = 16;
  Value *Object = Array.Begin ? getUnderlyingObject(Array.Begin) : nullptr;
  // The front end keeps a mapped pointer in memory, to attach it.
  if (auto *Load = dyn_cast_or_null<LoadInst>(Object);
      Load && isa<AllocaInst>(Load->getPointerOperand())) {
    SmallVector<Value *> Stored;
    for (User *U : Load->getPointerOperand()->users())
      if (isa<StoreInst>(U) && U->getOperand(1) == Load->getPointerOperand())
        Stored.push_back(U->getOperand(0));
    if (Stored.size() == 1)
      Object = getUnderlyingObject(Stored.front());
  }
  if (auto *Size = dyn_cast_or_null<ConstantInt>(Array.Size);
      !Object || (Size && Size->getValue().ule(LineBytes)))
    return 0;
  if (auto *Call = dyn_cast<CallBase>(Object);
      Call && roleOf(*Call) == Role::Allocate)
    return Call->getCalledOperand()->getName().contains("align")
               ? Call->getRetAlign().value_or(Align(LineBytes)).value()
               : OfMalloc;
  auto *Variable = dyn_cast<GlobalVariable>(Object);
  return isa<AllocaInst>(Object) || (Variable && !Variable->isDeclaration())
             ? Object->getPointerAlignment(Layout).value()
             : 0;
}

void remarkAlignment(const Launch &L, uint64_t Hot) {
  for (auto [Index, Array] : enumerate(L.Maps)) {
    uint64_t Alignment = Index < 64 && Hot >> Index & 1
                             ? alignmentOf(Array, L.Call->getDataLayout())
                             : 0;
    if (!Alignment || Alignment >= LineBytes)
      continue;
    OptimizationRemarkAnalysis Remark(PassName, "UnderAligned", L.Call);
    Remark << "array '"
           << ore::NV("Array", Array.Name.empty()
                                   ? "#" + std::to_string(Index + 1)
                                   : validText(Array.Name))
           << "' is used in the region's loops but aligned to only "
           << ore::NV("Alignment", Alignment)
           << " bytes; align it to 64, with alignas or aligned_alloc";
    L.Call->getContext().diagnose(Remark);
  }
}

} // namespace

void remarkOnTarget(const Launch &L, const MapUse &Use, bool Simple,
                    const std::optional<Hazard> &Found, StringRef Formula) {
  auto Class = ore::NV("Class", StringRef(Simple ? "simple" : "complex"));
  if (Found) {
    OptimizationRemarkMissed Remark(PassName, adapt_hazards[Found->Kind].name,
                                    L.Call);
    Remark << Class << " target region stays on the device: it "
           << Found->cause() << "; " << adapt_hazards[Found->Kind].remedy;
    addTraits(Remark, L);
    L.Call->getContext().diagnose(Remark);
  } else {
    OptimizationRemark Remark(PassName, "HostOrDevice", L.Call);
    Remark
        << Class
        << " target region runs on the host or the device, chosen per entry, "
           "since with these flags both give the same bits; estimated work is "
        << ore::NV("Work", Formula);
    addTraits(Remark, L);
    L.Call->getContext().diagnose(Remark);
  }
  remarkAlignment(L, Use.InLoop);
}

void remarkNoRuntime(const Launch &L) {
  OptimizationRemarkMissed Remark(PassName, "NoOffloadRuntime", L.Call);
  Remark << "target region left as it is: the plugin has no runtime for this "
            "host; use -mllvm -adapt-runtime=library and link one built for it";
  L.Call->getContext().diagnose(Remark);
}

} // namespace adapt

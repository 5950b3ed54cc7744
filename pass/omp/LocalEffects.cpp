#include "pass/omp/LocalEffects.h"

#include "pass/Arithmetic.h"
#include "pass/omp/Obstacle.h"
#include "pass/omp/Zones.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

adapt_effects effectsOfIntrinsic(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::thread_pointer:
  case Intrinsic::frameaddress:
  case Intrinsic::returnaddress:
  case Intrinsic::read_register:
    return ADAPT_BIT(ADAPT_ASSEMBLY);
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
  case Intrinsic::prefetch:
  case Intrinsic::vastart:
  case Intrinsic::vacopy:
  case Intrinsic::vaend:
    return 0;
  default:
    if (Call.isVolatile())
      return ADAPT_BIT(ADAPT_SYNCHRONISED);
    return Call.isAssumeLikeIntrinsic() || Call.onlyAccessesArgMemory() ||
                   Call.onlyReadsMemory()
               ? 0
               : ADAPT_BIT(ADAPT_ASSEMBLY);
  }
}

adapt_effects effectsOfAccess(const Instruction &I) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return Slot->isStaticAlloca() ? 0 : ADAPT_BIT(ADAPT_DEEP_STACK);
  if (isa<FenceInst>(I))
    return ADAPT_BIT(ADAPT_SYNCHRONISED);
  if (!(I.isAtomic() || I.isVolatile()) || I.use_empty())
    return 0;
  // The guard of a static local variable.
  const Value *Address = getLoadStorePointerOperand(&I);
  return isa_and_nonnull<GlobalVariable>(Address) &&
                 Address->getName().starts_with("_ZGV")
             ? 0
             : ADAPT_BIT(ADAPT_SYNCHRONISED);
}

adapt_effects effectsOfConstruct(const CallBase &Call, Role R) {
  adapt_effects Effects = ADAPT_BIT(ADAPT_CONSTRUCT);
  if (R == Role::Barrier || R == Role::CopyPrivate)
    return Effects | ADAPT_BIT(ADAPT_BARRIER);
  if (R == Role::Reduce)
    return Effects | ADAPT_BIT(ADAPT_REDUCES);
  bool Loop = R == Role::StaticInit || R == Role::DispatchInit;
  if (Loop && scheduleOf(Call) == Schedule::Foreign)
    return Effects | ADAPT_BIT(ADAPT_RUNTIME_CALL);
  if (Loop && stepsByStride(Call))
    Effects |= ADAPT_BIT(ADAPT_STEPS_BY_STRIDE);
  if (R == Role::Turn || (Loop && takesTurns(Call)))
    return Effects | ADAPT_BIT(ADAPT_TAKES_TURNS);
  return Effects;
}

/// Whether a new task has neither destructors nor a detach clause.
bool isPlainTask(const CallBase &Call) {
  constexpr uint64_t Destructors = 0x8, Detachable = 0x40;
  const auto *Flags = dyn_cast<ConstantInt>(Call.getArgOperand(2));
  return Flags && !(Flags->getZExtValue() & (Destructors | Detachable));
}

/// The parameters that a function calls, or passes on to be called.
void findCalledParameters(Module &M, SmallPtrSetImpl<const Value *> &Called) {
  SmallVector<Argument *> Work;
  for (Function &F : M)
    for (Argument &Param : F.args())
      if (any_of(Param.uses(), [](Use &U) {
            auto *Call = dyn_cast<CallBase>(U.getUser());
            return Call && Call->isCallee(&U);
          }))
        Work.push_back(&Param);
  while (!Work.empty()) {
    Argument *Param = Work.pop_back_val();
    if (!Called.insert(Param).second)
      continue;
    for (User *U : Param->getParent()->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getCalledFunction() == Param->getParent())
        if (auto *Outer =
                dyn_cast<Argument>(Call->getArgOperand(Param->getArgNo())))
          Work.push_back(Outer);
  }
}

} // namespace

bool readsOtherThreads(const Instruction &I) {
  return roleOf(&I) == Role::Flush ||
         (effectsOfAccess(I) & ADAPT_BIT(ADAPT_SYNCHRONISED));
}

EffectScanner::EffectScanner(Module &M, const RegionMap &Regions, bool Linkable,
                             FunctionAnalysisManager &FAM)
    : FAM(FAM), Linkable(Linkable),
      HasDerivedTypes(any_of(M.globals(), [](auto &G) {
        return G.getName().contains("XdtX") &&
               !G.getName().starts_with("_QM__");
      })) {
  findCalledParameters(M, Called);
  for (const auto &[Body, Entries] : Regions) {
    // No caller answers for what a region captures.
    for (Argument &Param : Body->args())
      Called.erase(&Param);
    for (const Entry &E : Entries)
      Brackets.insert({E.Begin, E.End});
  }
}

LocalEffects EffectScanner::scan(Function &F) {
  LocalEffects Found;
  Arithmetic Floats(F, FAM);
  SmallPtrSet<const BasicBlock *, 8> Doomed;
  findDoomedBlocks(F, Doomed);
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    adapt_effects Effects =
        Floats.effectsOf(I) |
        (Call ? scanCall(*Call, Doomed.contains(I.getParent()), Found)
              : effectsOfAccess(I));
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Found.FrameBytes += Slot->getAllocationSize(F.getDataLayout())
                              .value_or(TypeSize::getZero())
                              .getKnownMinValue();
    if (threadLocalOperand(I))
      Effects |= ADAPT_BIT(ADAPT_THREAD_LOCAL);
    if (Call && Call->isStrictFP())
      Effects |= ADAPT_BIT(ADAPT_STRICT_FLOAT);
    if (Effects)
      Found.Events.emplace_back(&I, Effects);
  }
  return Found;
}

bool EffectScanner::mayHaveSummary(const Function &F, Function &Caller) const {
  LibFunc Standard{};
  return Linkable && F.isDeclaration() && F.hasExternalLinkage() &&
         !FAM.getResult<TargetLibraryAnalysis>(Caller).getLibFunc(F, Standard);
}

adapt_effects EffectScanner::scanCall(CallBase &Call, bool Doomed,
                                      LocalEffects &Found) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
    return effectsOfIntrinsic(*Intrinsic);
  if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return ADAPT_BIT(Asm->getAsmString().empty() ? ADAPT_SYNCHRONISED
                                                 : ADAPT_ASSEMBLY);
  if (Function *Body = bodyEnteredBy(Call)) {
    Found.Calls.push_back({&Call, Body, ADAPT_CALL_FORKED, false});
    return 0;
  }
  if (Function *Callee = visibleCallee(Call)) {
    Found.Calls.push_back({&Call, Callee, 0, false});
    adapt_effects Effects = 0;
    for (auto [Param, Argument] : zip(Callee->args(), Call.args()))
      if (Called.contains(&Param))
        Effects |= follow(Argument, Call, ADAPT_CALL_POLLED | ADAPT_CALL_LOCKED,
                          Found);
    return Effects;
  }
  if (Role R = roleOf(Call); R != Role::Unknown)
    return scanKnownCall(Call, R, Doomed, Found);
  if (Function *Callee = namedCallee(Call);
      Callee && mayHaveSummary(*Callee, *Call.getFunction())) {
    Found.Calls.push_back({&Call, Callee, ADAPT_CALL_ELSEWHERE, false});
    return 0;
  }
  if (isa<GlobalValue>(Call.getCalledOperand()))
    return ADAPT_BIT(ADAPT_UNKNOWN_CALLEE);
  return follow(Call.getCalledOperand(), Call, 0, Found);
}

/// Adds calls to the functions that Pointer may be.
adapt_effects EffectScanner::follow(Value *Pointer, CallBase &Site,
                                    unsigned Bits, LocalEffects &Found) {
  SmallVector<const Value *> Targets;
  getUnderlyingObjects(Pointer, Targets);
  SmallPtrSet<const Value *, 8> Seen;
  while (!Targets.empty()) {
    const Value *Target = Targets.pop_back_val();
    if (isa<ConstantData>(Target) || Called.contains(Target) ||
        !Seen.insert(Target).second)
      continue;
    // An entry of a constant table.
    const auto *Load = dyn_cast<LoadInst>(Target);
    const auto *Table = Load ? dyn_cast<GlobalVariable>(getUnderlyingObject(
                                   Load->getPointerOperand()))
                             : nullptr;
    if (Table && Table->isConstant() && Table->hasDefinitiveInitializer()) {
      Targets.push_back(Table->getInitializer());
      continue;
    }
    if (const auto *Rows = dyn_cast<ConstantAggregate>(Target)) {
      copy_if(Rows->operand_values(), std::back_inserter(Targets),
              [](const Value *Field) { return !isa<GlobalVariable>(Field); });
      continue;
    }
    auto *F = const_cast<Function *>(dyn_cast<Function>(Target));
    if (F && isHarmlessCallback(*F))
      continue;
    if (F && mayHaveSummary(*F, *Site.getFunction())) {
      Found.Calls.push_back({&Site, F, Bits | ADAPT_CALL_ELSEWHERE, true});
      continue;
    }
    if (!F || F->isDeclarationForLinker() || F->isInterposable() ||
        callsParameter(*F))
      return ADAPT_BIT(ADAPT_INDIRECT_CALL);
    Found.Calls.push_back({&Site, F, Bits, true});
  }
  return 0;
}

adapt_effects EffectScanner::scanKnownCall(CallBase &Call, Role R, bool Doomed,
                                           LocalEffects &Found) {
  switch (R) {
  case Role::Stream:
    // Last words on the way to exit() are like the handlers that it runs.
    return Doomed ? 0 : ADAPT_BIT(ADAPT_UNKNOWN_CALLEE);
  case Role::Typed:
    return HasDerivedTypes ||
                   Call.getCalledOperand()->getName().contains("Polymorphic")
               ? ADAPT_BIT(ADAPT_UNKNOWN_CALLEE)
               : 0;
  case Role::BeginSerialized:
  case Role::EndSerialized:
    return Brackets.contains(&Call) ? 0 : ADAPT_BIT(ADAPT_RUNTIME_CALL);
  case Role::Fork:
  case Role::ForkIf:
  case Role::OtherOpenMP:
    return ADAPT_BIT(ADAPT_RUNTIME_CALL);
  case Role::NewTask:
    return ADAPT_BIT(isPlainTask(Call) ? ADAPT_NEEDS_TEAM
                                       : ADAPT_RUNTIME_CALL) |
           follow(Call.getArgOperand(5), Call, 0, Found);
  case Role::Task:
  case Role::Setting:
    return ADAPT_BIT(ADAPT_NEEDS_TEAM);
  case Role::TeamQuery:
    return ADAPT_BIT(ADAPT_TEAM_QUERY);
  case Role::ThreadState:
    return ADAPT_BIT(ADAPT_THREAD_LOCAL);
  case Role::Sort:
    return follow(Call.getArgOperand(Call.arg_size() - 1), Call, 0, Found);
  case Role::Release:
  case Role::BeginCatch:
  case Role::Acquire:
    Found.Locks = true;
    return R == Role::Acquire ? ADAPT_BIT(ADAPT_SYNCHRONISED) : 0;
  case Role::Flush:
  case Role::Clock:
    return ADAPT_BIT(ADAPT_SYNCHRONISED);
  case Role::Reduce:
  case Role::CopyPrivate:
    return effectsOfConstruct(Call, R) |
           follow(Call.getArgOperand(R == Role::Reduce ? 5 : 4), Call,
                  ADAPT_CALL_BY_RUNTIME, Found);
  default:
    // The destructor of what is thrown.
    if (Call.getCalledOperand()->getName() == "__cxa_throw")
      return follow(Call.getArgOperand(2), Call, 0, Found);
    return isConstruct(R) ? effectsOfConstruct(Call, R) : 0;
  }
}

} // namespace adapt

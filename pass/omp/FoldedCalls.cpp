#include "pass/omp/FoldedCalls.h"

#include "pass/omp/KnownCalls.h"
#include "runtime/abi.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace adapt {
namespace {

#define NAME(Name, Replacement) #Name,
constexpr StringLiteral FoldedNames[] = {ADAPT_FOLDED_CALLS(NAME)};
#undef NAME

SmallVector<CallBase *> callsTo(Function *F) {
  SmallVector<CallBase *> Calls;
  if (F)
    for (Use &U : F->uses())
      if (auto *Call = dyn_cast<CallBase>(U.getUser());
          Call && Call->isCallee(&U))
        Calls.push_back(Call);
  return Calls;
}

/// Calls Stock, or the Index-th function of the logical thread's table.
Function *createSwitch(Function &Stock, FunctionType *Signature, unsigned Index,
                       RuntimeNames Names) {
  Module &M = *Stock.getParent();
  Function *Switch = Function::createWithDefaultAttr(
      Signature, GlobalValue::InternalLinkage, Stock.getAddressSpace(),
      Stock.getName() + ".switch", &M);
  Switch->setDoesNotThrow();
  // After a barrier, the caller may be on another thread.
  Switch->addFnAttr(Attribute::NoInline);
  Switch->addFnAttr(Attribute::DisableSanitizerInstrumentation);
  auto Block = [&] { return BasicBlock::Create(M.getContext(), "", Switch); };
  IRBuilder<> B(Block());
  Value *Logical =
      B.CreateLoad(B.getPtrTy(), B.CreateThreadLocalAddress(Names.logical(M)));
  BasicBlock *Real = Block(), *Folded = Block();
  B.CreateCondBr(B.CreateIsNull(Logical), Real, Folded);
  auto TailCall = [&](Value *Callee) {
    CallInst *Call =
        B.CreateCall(Signature, Callee,
                     SmallVector<Value *>(make_pointer_range(Switch->args())));
    Call->setTailCall();
    Call->getType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(Call);
  };
  B.SetInsertPoint(Real);
  Value *Callee = &Stock;
  if (Stock.getName() == "__kmpc_barrier") {
    LoadInst *Watched = B.CreateLoad(B.getPtrTy(), Names.hook(M, "barrier"));
    Watched->setAtomic(AtomicOrdering::Monotonic);
    Callee = B.CreateSelect(B.CreateIsNull(Watched), &Stock, Watched);
  }
  TailCall(Callee);
  B.SetInsertPoint(Folded);
  TailCall(B.CreateLoad(
      B.getPtrTy(),
      B.CreateConstGEP1_32(B.getPtrTy(), B.CreateLoad(B.getPtrTy(), Logical),
                           Index)));
  return Switch;
}

} // namespace

void localiseInlineCallees(Module &M, const SummaryMap &Summaries) {
  DenseMap<Function *, Function *> Copies;
  for (Function *F : SmallVector<Function *>(make_pointer_range(M))) {
    auto Known = Summaries.find(F);
    if (Known == Summaries.end() || !Known->second.dependsOnTeam() ||
        !F->isWeakForLinker() || F->isInterposable() ||
        adapt_classify(Known->second.Effects) == ADAPT_FIXED)
      continue;
    ValueToValueMapTy Map;
    Function *Copy = Copies[F] = CloneFunction(F, Map);
    Copy->setName(F->getName() + ".local");
    Copy->setVisibility(GlobalValue::DefaultVisibility);
    Copy->setLinkage(GlobalValue::InternalLinkage);
    Copy->setComdat(nullptr);
  }
  if (!Copies.empty())
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          if (Function *Copy = Copies.lookup(namedCallee(*Call)))
            Call->setCalledOperand(Copy);
}

void redirectToLogicalThread(Module &M, RuntimeNames Names) {
  for (auto [Index, Name] : enumerate(FoldedNames))
    for (StringRef Suffix : {"", "_"}) {
      Function *Stock = M.getFunction((Name + Suffix).str());
      DenseMap<FunctionType *, Function *> Switches;
      for (CallBase *Call : callsTo(Stock)) {
        if (!Stock->isDeclaration() || roleOf(*Call) == Role::OtherOpenMP)
          continue;
        Function *&Switch = Switches[Call->getFunctionType()];
        if (!Switch)
          Switch = createSwitch(*Stock, Call->getFunctionType(), Index, Names);
        Call->setCalledOperand(Switch);
      }
    }
}

void announceTeams(Module &M, RuntimeNames Names) {
  for (CallBase *Call : callsTo(M.getFunction("__kmpc_fork_teams"))) {
    IRBuilder<> B(Call);
    for (AtomicRMWInst::BinOp Op : {AtomicRMWInst::Add, AtomicRMWInst::Sub}) {
      B.CreateAtomicRMW(Op, Names.counter(M, "in_teams"), B.getInt32(1), {},
                        AtomicOrdering::Monotonic);
      B.SetInsertPoint(
          Call->getNextNode()
              ? Call->getNextNode()->getIterator()
              : cast<InvokeInst>(Call)->getNormalDest()->getFirstInsertionPt());
    }
  }
}

void announceTraits(Module &M, RuntimeNames Names) {
  if (any_of(M, [](const Function &F) {
        return F.isDeclaration() && !F.use_empty() &&
               any_of(std::array{"omp_pause_resource", "kmp_set_defaults",
                                 "kmp_set_library"},
                      [&](StringRef Prefix) {
                        return F.getName().starts_with(Prefix);
                      });
      }))
    Names.counter(M, "steers_libomp");
  if (any_of(M.globals(),
             [](auto &G) { return G.isThreadLocal() && !G.isDeclaration(); }) ||
      M.getFunction("__kmpc_threadprivate_cached"))
    Names.counter(M, "thread_data");
}

} // namespace adapt

#include "pass/omp/Regions.h"

#include "pass/omp/KnownCalls.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

// The two thread numbers come first.
constexpr unsigned FirstCapture = 2;

CallBase *neighbourCall(Instruction *From, bool Forward) {
  while ((From = Forward ? From->getNextNode() : From->getPrevNode()))
    if (isa<CallBase>(From) && !isa<IntrinsicInst>(From))
      return cast<CallBase>(From);
  return nullptr;
}

std::pair<Function *, Entry> matchEntry(CallBase &Call) {
  Entry E{&Call};
  Function *Body = nullptr;
  Role R = roleOf(Call);
  if (R == Role::Fork || R == Role::ForkIf) {
    Body = dyn_cast<Function>(Call.getArgOperand(2));
  } else if (Function *Callee = visibleCallee(Call);
             Callee && Callee->hasLocalLinkage()) {
    E.Begin = neighbourCall(&Call, /*Forward=*/false);
    if (E.Begin && roleOf(*E.Begin) == Role::BeginSerialized)
      E.End = neighbourCall(&Call, /*Forward=*/true);
    if (E.End && roleOf(*E.End) == Role::EndSerialized)
      Body = Callee;
  }
  // The optimiser changes the convention of any function whose parameters it
  // may have changed.
  if (!Body || Body->isDeclaration() ||
      Body->getCallingConv() != CallingConv::C || !isa<CallInst>(Call) ||
      Body->arg_size() < FirstCapture || !isa<Constant>(E.ident()) ||
      size(E.captures()) < ptrdiff_t(Body->arg_size() - FirstCapture))
    return {};
  return {Body, E};
}

/// flang gives the call the line of an earlier statement, and flang 19 the same
/// one for a whole procedure. Its ident is
/// ";FIRModule;procedure;line;column;;".
void locate(const Entry &E) {
  const DILocation *Given = E.Call->getDebugLoc();
  auto *Ident = dyn_cast<GlobalVariable>(E.ident());
  Constant *Source = Given && Ident && Ident->hasInitializer()
                         ? Ident->getInitializer()->getAggregateElement(4)
                         : nullptr;
  StringRef Text;
  if (!Source || !getConstantStringInfo(Source, Text) ||
      !Text.consume_front(";FIRModule;"))
    return;
  auto [LineText, Rest] = Text.split(';').second.split(';');
  unsigned Line = 0, Column = 0;
  if (!LineText.getAsInteger(10, Line) && !Rest.consumeInteger(10, Column))
    E.Call->setDebugLoc(DILocation::get(Given->getContext(), Line, Column,
                                        Given->getScope(),
                                        Given->getInlinedAt()));
}

} // namespace

iterator_range<Use *> Entry::captures() const {
  unsigned First = Begin ? FirstCapture : roleOf(*Call) == Role::Fork ? 3 : 4;
  return {Call->arg_begin() + First, Call->arg_end()};
}

RegionMap findRegions(Module &M) {
  RegionMap Regions;
  if (!M.getFunction("__kmpc_fork_call") &&
      !M.getFunction("__kmpc_fork_call_if") &&
      !M.getFunction("__kmpc_serialized_parallel"))
    return Regions;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (auto [Body, E] = matchEntry(*Call); Body) {
          locate(E);
          Regions[Body].push_back(E);
        }
  return Regions;
}

Function *bodyEnteredBy(CallBase &Call) { return matchEntry(Call).first; }

Argument *parameterFor(const Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  auto [Body, E] = Call ? matchEntry(*Call) : std::pair<Function *, Entry>();
  if (!Body || &U < E.captures().begin())
    return nullptr;
  size_t Index = FirstCapture + (&U - E.captures().begin());
  return Index < Body->arg_size() ? Body->getArg(Index) : nullptr;
}

} // namespace adapt

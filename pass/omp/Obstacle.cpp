#include "pass/omp/Obstacle.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace adapt {
namespace {

struct Wording {
  StringLiteral Name, Cause, Remedy;
};

// In the order of adapt_effect. A % stands for the subject.
constexpr Wording Wordings[] = {
    {"ThreadLocal", "uses the thread's own state through %",
     "use a private variable, or pass the value as an argument"},
    {"MayWait", "has a loop that may wait for another thread",
     "synchronise with a barrier or an ordered construct, or bound the loop"},
    {"LockHeld", "may hold a lock beyond one iteration or function",
     "release each lock in the block that takes it"},
    {"StrictFloatingPoint", "is compiled for strict floating point",
     "limit FENV_ACCESS or -ffp-model=strict to the code that needs it"},
    {"Tasks", "uses tasks through %", "use a worksharing loop if one fits"},
    {"RuntimeCall", "depends on a real team through %",
     "move the call or clause out of the region"},
    {"Assembly",
     "contains assembly or an intrinsic that may depend on the thread",
     "write it in the source language"},
    {"UnknownCallee", "calls %, whose body is not visible",
     "define it in this file or in a header"},
    {"IndirectCall", "calls through a pointer",
     "call the function by name, or pass it as a template argument"},
    {"TeamQuery", "asks about its team through %",
     "divide the work with a worksharing loop and combine it with a reduction"},
    {"OrderedReduction",
     "has a reduction whose result depends on the partition",
     "reduce integers, and only with the operator that the clause names"},
    {"ReplicatedEffect", "has an effect that every thread repeats",
     "move it into a worksharing loop or a single construct"},
    {"CarriedState",
     "keeps private state from one iteration or construct to another",
     "declare the variable inside the loop body"},
    {"RelaxedFloatingPoint",
     "has arithmetic that a second copy of the code might round differently",
     "compile it without -ffast-math, -ffp-contract=fast, -fveclib or a simd "
     "reduction"},
    {"NestedTeam", "contains a parallel region that is not resizable",
     "see the remark for that region"},
    {"TooComplex", "has a shape that the analysis cannot follow",
     "put the worksharing constructs directly in the region"},
};
static_assert(std::size(Wordings) == ADAPT_CONSTRUCT);

} // namespace

const GlobalValue *threadLocalOperand(const Instruction &I) {
  for (const Value *Operand : I.operand_values()) {
    const auto *C = dyn_cast<Constant>(Operand);
    if (!C || isa<ConstantData>(C) || !C->isThreadDependent())
      continue;
    while (!isa<GlobalValue>(C))
      C = cast<Constant>(*find_if(C->operand_values(), [](const Value *Part) {
        return cast<Constant>(Part)->isThreadDependent();
      }));
    return cast<GlobalValue>(C);
  }
  return nullptr;
}

Obstacle::Obstacle(adapt_effect Kind, const Instruction &Witness) : Kind(Kind) {
  if (const GlobalValue *Variable = threadLocalOperand(Witness))
    Subject = demangle(Variable->getName());
  else if (const auto *Call = dyn_cast<CallBase>(&Witness))
    Subject = demangle(Call->getCalledOperand()->getName());
  // A phi has no line of its own.
  for (const Instruction *I = &Witness; I && Place.empty();
       I = I->getNextNode())
    if (const DebugLoc &Loc = I->getDebugLoc(); Loc && Loc.getLine())
      Place = (Loc->getFilename() + ":" + Twine(Loc.getLine())).str();
}

StringRef Obstacle::name() const { return Wordings[Kind].Name; }
StringRef Obstacle::remedy() const { return Wordings[Kind].Remedy; }

std::string Obstacle::cause() const {
  auto [Before, After] = Wordings[Kind].Cause.split('%');
  std::string Text = Before.str();
  if (Wordings[Kind].Cause.contains('%'))
    Text += ("'" + Subject + "'" + After).str();
  return Place.empty() ? Text : Text + " (" + Place + ")";
}

} // namespace adapt

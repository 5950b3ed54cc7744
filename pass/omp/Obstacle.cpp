#include "pass/omp/Obstacle.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace adapt {
namespace {

struct Wording {
  StringLiteral Name, Remedy;
  /// Whether the cause goes on to name its subject.
  bool NamesSubject = false;
};

// In the order of adapt_effect.
constexpr Wording Wordings[] = {
    {"ThreadLocal", "use a private variable, or pass the value as an argument",
     true},
    {"MayWait",
     "synchronise with a barrier or an ordered construct, or bound the loop"},
    {"LockHeld", "release each lock in the block that takes it"},
    {"StrictFloatingPoint",
     "limit FENV_ACCESS or -ffp-model=strict to the code that needs it"},
    {"RuntimeCall", "move the call or clause out of the region", true},
    {"Assembly", "write it in the source language"},
    {"CannotFold", "move thread numbers, floating-point reductions and code "
                   "outside worksharing to another region"},
    {"UnknownCallee",
     "build the callee with the plugin, into the same program or library, or "
     "set OMP_DYNAMIC=true",
     true},
    {"IndirectCall", "call the function by name, or set OMP_DYNAMIC=true"},
    {"TeamQuery",
     "divide the work with a worksharing loop and combine it with a reduction",
     true},
    {"OrderedReduction",
     "reduce integers, and only with the operator that the clause names"},
    {"ReplicatedEffect",
     "move it into a worksharing loop or a single construct"},
    {"CarriedState", "declare the variable inside the loop body"},
    {"RelaxedFloatingPoint",
     "compile it without -ffast-math, -ffp-contract=fast, -fveclib or a simd "
     "reduction"},
    {"NestedTeam", "see the remark for that region"},
    {"TooComplex", "put the worksharing constructs directly in the region"},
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
  std::string Text = adapt_effect_phrase(Kind);
  if (Wordings[Kind].NamesSubject && !Subject.empty())
    Text += " through '" + Subject + "'";
  return Place.empty() ? Text : Text + " (" + Place + ")";
}

} // namespace adapt

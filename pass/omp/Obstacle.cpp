#include "pass/omp/Obstacle.h"

#include "cost-model/advice.h"
#include "pass/Runtime.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace adapt {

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
    Subject =
        Call->getCalledFunction() && isOffloadEntry(*Call->getCalledFunction())
            ? "omp target"
            : demangle(Call->getCalledOperand()->getName());
  // A phi has no line of its own.
  for (const Instruction *I = &Witness; I && Place.empty();
       I = I->getNextNode())
    if (const DebugLoc &Loc = I->getDebugLoc(); Loc && Loc.getLine())
      Place = (Loc->getFilename() + ":" + Twine(Loc.getLine())).str();
}

StringRef Obstacle::name() const { return adapt_obstacle_name(Kind); }
StringRef Obstacle::remedy() const { return adapt_obstacle_remedy(Kind); }

std::string Obstacle::cause() const {
  std::string Text = adapt_effect_phrase(Kind);
  if (is_contained({ADAPT_THREAD_LOCAL, ADAPT_RUNTIME_CALL,
                    ADAPT_UNKNOWN_CALLEE, ADAPT_TEAM_QUERY},
                   Kind) &&
      !Subject.empty())
    Text += " through '" + Subject + "'";
  return Place.empty() ? Text : Text + " (" + Place + ")";
}

} // namespace adapt

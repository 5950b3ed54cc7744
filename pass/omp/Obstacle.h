// Why a region is not resizable, in the words of remarks and reports.
#ifndef ADAPT_PASS_OMP_OBSTACLE_H
#define ADAPT_PASS_OMP_OBSTACLE_H

#include "cost-model/effects.h"

#include "llvm/IR/Instruction.h"

#include <string>

namespace adapt {

struct Obstacle {
  adapt_effect Kind;
  std::string Subject; // the callee or variable, if it has a name
  std::string Place;   // file:line, if known

  Obstacle(adapt_effect Kind, const llvm::Instruction &Witness);
  Obstacle(adapt_effect Kind, llvm::StringRef Place)
      : Kind(Kind), Place(Place) {}

  /// The stable name of the remark.
  llvm::StringRef name() const;
  std::string cause() const;
  llvm::StringRef remedy() const;
};

/// The thread-local variable that the instruction names, if any.
const llvm::GlobalValue *threadLocalOperand(const llvm::Instruction &I);

} // namespace adapt

#endif

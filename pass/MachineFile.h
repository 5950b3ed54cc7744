// The file that `-adapt-machine` names. docs/machine-file.md has its format.
#ifndef ADAPT_PASS_MACHINEFILE_H
#define ADAPT_PASS_MACHINEFILE_H

#include "cost-model/calibration.h"
#include "cost-model/work.h"
#include "pass/pipeline/Machine.h"

#include <atomic>

namespace adapt {

class MachineFile {
public:
  /// An empty path stands for the built-in values.
  explicit MachineFile(llvm::StringRef Path);

  /// If not, the first call emits an error that names the file and the field.
  bool isUsable(llvm::LLVMContext &Context) const;

  std::optional<Machine> Core;
  adapt_operation_costs Costs = adapt_usual_costs;
  std::optional<adapt_calibration> Teams;

private:
  std::string Fault;
  mutable std::atomic<bool> Reported = false;
};

} // namespace adapt

#endif

// Reads a probe's machine instructions, still in SSA form, into a Selection.
#ifndef ADAPT_PASS_PIPELINE_SELECTIONREADER_H
#define ADAPT_PASS_PIPELINE_SELECTIONREADER_H

#include "pass/pipeline/Body.h"
#include "pass/pipeline/Selection.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSchedule.h"

namespace adapt {

struct ProbeLines {
  /// For each line, an instruction of the body, one of its inputs, or null.
  std::vector<llvm::Value *> Values;
  unsigned Counter = 0; // the line that counts the loop down
};

class SelectionReader : public llvm::MachineFunctionPass {
public:
  SelectionReader() : MachineFunctionPass(ID) {}

  void expect(const Body &Loop, const ProbeLines &Lines, Selection &Into);
  bool runOnMachineFunction(llvm::MachineFunction &Function) override;
  llvm::StringRef getPassName() const override { return "Adapt's probe"; }

private:
  struct Source {
    const llvm::MachineOperand *Def;
    unsigned Distance;
  };

  llvm::Value *valueAt(const llvm::MachineInstr &MI) const;
  unsigned fileOf(const llvm::TargetRegisterClass &Class);
  bool isFree(const llvm::MachineInstr &MI);
  void findSources(llvm::Register Reg, unsigned Distance,
                   llvm::SmallVectorImpl<Source> &Found, unsigned Depth = 0);
  adapt_op costOf(const llvm::MachineInstr &MI);
  llvm::SmallVector<llvm::MachineInstr *, 0>
  findVarying(llvm::MachineBasicBlock &Block);
  void findOwners(llvm::ArrayRef<llvm::MachineInstr *> Varying);
  unsigned latency(const llvm::MachineOperand &Def,
                   const llvm::MachineOperand &Use);
  void addOp(llvm::MachineInstr &MI);
  void reserveInvariants();

  static char ID;
  const Body *Loop = nullptr;
  const ProbeLines *Lines = nullptr;
  Selection *Out = nullptr;
  llvm::MachineFunction *MF = nullptr;
  llvm::TargetSchedModel Model;
  llvm::DenseMap<const llvm::MachineInstr *, llvm::Instruction *> Owners;
  llvm::DenseMap<const llvm::MachineInstr *, unsigned> Indices;
  llvm::DenseSet<const llvm::MachineInstr *> InLoop;
  llvm::DenseSet<llvm::Register> Invariants;

  // What has been learnt of the processor, from all probes so far.
  adapt_core Core{};
  adapt_op Move[ADAPT_FILES]{};
  llvm::SmallVector<unsigned> Resources;                      // by unit
  llvm::SmallVector<const llvm::TargetRegisterClass *> Files; // a class in each
  llvm::DenseMap<const llvm::TargetRegisterClass *, unsigned> FileOf;
};

} // namespace adapt

#endif

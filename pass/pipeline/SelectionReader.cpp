#include "pass/pipeline/SelectionReader.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace adapt {

char SelectionReader::ID;

void SelectionReader::expect(const Body &Loop, const ProbeLines &Lines,
                             Selection &Into) {
  this->Loop = &Loop;
  this->Lines = &Lines;
  Out = &Into;
  Owners.clear();
  Indices.clear();
  InLoop.clear();
  Invariants.clear();
}

Value *SelectionReader::valueAt(const MachineInstr &MI) const {
  unsigned Line = MI.getDebugLoc() ? MI.getDebugLoc().getLine() : 0;
  return Line ? Lines->Values[Line - 1] : nullptr;
}

/// Classes whose registers overlap are one file, as large as the least of them.
unsigned SelectionReader::fileOf(const TargetRegisterClass &Class) {
  if (auto Known = FileOf.find(&Class); Known != FileOf.end())
    return Known->second;
  const TargetRegisterInfo &TRI = *MF->getSubtarget().getRegisterInfo();
  const MachineRegisterInfo &MRI = MF->getRegInfo();
  auto Overlaps = [&](auto &&Registers, MCPhysReg Reg) {
    return any_of(Registers,
                  [&](MCPhysReg R) { return TRI.regsOverlap(R, Reg); });
  };
  unsigned File = find_if(Files,
                          [&](const TargetRegisterClass *Other) {
                            return Overlaps(*Other, *Class.begin());
                          }) -
                  Files.begin();
  if (File == ADAPT_FILES)
    return FileOf[&Class] = File - 1;
  FileOf[&Class] = File;
  if (File < Files.size())
    return File;
  Files.push_back(&Class);

  // A class that one instruction is restricted to says nothing about the file.
  const TargetRegisterClass *Whole = &Class;
  for (const TargetRegisterClass *Super : TRI.regclasses())
    if (Class.hasSuperClass(Super) && Super->isAllocatable() &&
        Super->getNumRegs() > Whole->getNumRegs())
      Whole = Super;
  SmallVector<MCPhysReg> Saved;
  for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    Saved.push_back(*Reg);
  int Weight = TRI.getRegClassWeight(Whole).RegWeight, All = 0, Scratch = 0;
  for (MCPhysReg Reg : *Whole)
    if (MRI.isAllocatable(Reg)) {
      All += Weight;
      Scratch += Overlaps(Saved, Reg) ? 0 : Weight;
    }
  Core.registers[File] = std::min(All, INT8_MAX);
  Core.scratch[File] = std::min(Scratch, INT8_MAX);
  return File;
}

/// Whether it only renames registers.
bool SelectionReader::isFree(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MF->getRegInfo();
  if (MI.isCopy() && MI.getOperand(0).getReg().isVirtual() &&
      MI.getOperand(1).getReg().isVirtual())
    return fileOf(*MRI.getRegClass(MI.getOperand(0).getReg())) ==
           fileOf(*MRI.getRegClass(MI.getOperand(1).getReg()));
  return MI.isTransient();
}

void SelectionReader::findSources(Register Reg, unsigned Distance,
                                  SmallVectorImpl<Source> &Found,
                                  unsigned Depth) {
  constexpr unsigned MostDepth = 12; // phis can form a cycle
  const MachineOperand *Def =
      Reg.isVirtual() ? MF->getRegInfo().getOneDef(Reg) : nullptr;
  if (!Def || Depth > MostDepth)
    return;
  const MachineInstr &MI = *Def->getParent();
  if (!isFree(MI) || (!InLoop.contains(&MI) && !MI.isCopyLike())) {
    Found.push_back({Def, Distance});
    return;
  }
  for (const MachineOperand &Use : MI.all_uses())
    if (!MI.isPHI() ||
        MI.getOperand(Use.getOperandNo() + 1).getMBB() == MI.getParent())
      findSources(Use.getReg(), Distance + MI.isPHI(), Found, Depth + 1);
}

adapt_op SelectionReader::costOf(const MachineInstr &MI) {
  adapt_op Cost{};
  Cost.slots = 1;
  Cost.first_write = Cost.last_write = 1;
  for (const MachineOperand &Def : MI.all_defs())
    if (Def.getReg().isVirtual() && !MF->getRegInfo().use_empty(Def.getReg())) {
      const TargetRegisterClass &Class =
          *MF->getRegInfo().getRegClass(Def.getReg());
      Cost.file = fileOf(Class);
      Cost.registers = MF->getSubtarget()
                           .getRegisterInfo()
                           ->getRegClassWeight(&Class)
                           .RegWeight;
      break;
    }
  const MCSchedClassDesc *Class = Model.resolveSchedClass(&MI);
  if (!Class->isValid())
    return Cost;
  const TargetSubtargetInfo &STI = MF->getSubtarget();
  Cost.slots = std::max<unsigned>(Class->NumMicroOps, 1);
  Cost.begins_cycle = Class->BeginGroup;
  Cost.ends_cycle = Class->EndGroup;
  Cost.writes_freely = Class->RetireOOO;
  Cost.first_write = Cost.last_write =
      std::max(MCSchedModel::computeInstrLatency(STI, *Class), 0);
  if (MI.getNumExplicitDefs() && Class->NumWriteLatencyEntries)
    Cost.first_write =
        std::max<int>(STI.getWriteLatencyEntry(Class, 0)->Cycles, 0);
  for (const MCWriteProcResEntry &Entry :
       make_range(Model.getWriteProcResBegin(Class),
                  Model.getWriteProcResEnd(Class))) {
    unsigned Unit = find(Resources, Entry.ProcResourceIdx) - Resources.begin();
    if (!Entry.ReleaseAtCycle || Unit == ADAPT_UNITS ||
        Cost.uses == ADAPT_OP_UNITS)
      continue;
    if (Unit == Resources.size()) {
      Resources.push_back(Entry.ProcResourceIdx);
      Core.units[Unit] = std::min<unsigned>(
          Model.getProcResource(Entry.ProcResourceIdx)->NumUnits,
          ADAPT_UNIT_COUNT);
    }
    Cost.use[Cost.uses++] = {
        uint8_t(Unit),
        uint8_t(std::min<unsigned>(Entry.ReleaseAtCycle, UINT8_MAX))};
  }
  return Cost;
}

/// What would be left in the loop once invariants are hoisted.
SmallVector<MachineInstr *, 0>
SelectionReader::findVarying(MachineBasicBlock &Block) {
  const MachineRegisterInfo &MRI = MF->getRegInfo();
  SmallVector<MachineInstr *, 0> Varying;
  for (MachineInstr &MI : Block) {
    bool Varies = MI.isPHI() || MI.isTerminator() || MI.mayStore() ||
                  (MI.mayLoad() && !MI.isDereferenceableInvariantLoad());
    for (const MachineOperand &Use : MI.all_uses())
      Varies |=
          Use.getReg().isVirtual()
              ? InLoop.contains(MRI.getVRegDef(Use.getReg()))
              : Use.getReg() && MRI.def_begin(Use.getReg()) != MRI.def_end();
    Out->Irregular |= MI.isCall();
    if (!Varies)
      continue;
    InLoop.insert(&MI);
    if (!isFree(MI))
      Varying.push_back(&MI);
  }
  return Varying;
}

/// Flags cannot be kept for long, so what sets them belongs with what reads
/// them. So does an instruction that has lost its line.
void SelectionReader::findOwners(ArrayRef<MachineInstr *> Varying) {
  const MachineRegisterInfo &MRI = MF->getRegInfo();
  DenseMap<Register, Instruction *> Readers;
  for (MachineInstr *MI : reverse(Varying)) {
    Value *Line = valueAt(*MI);
    Instruction *Owner =
        Line && Loop->defines(Line) ? cast<Instruction>(Line) : nullptr;
    bool HasResult = any_of(MI->all_defs(), [&](const MachineOperand &Def) {
      return Def.getReg().isVirtual() && !MRI.use_empty(Def.getReg());
    });
    for (const MachineOperand &Def : MI->all_defs())
      if (Instruction *Reader = Readers.lookup(Def.getReg());
          Reader && !Def.isDead() && (!HasResult || !MI->getDebugLoc()))
        Owner = Reader;
    if (!Owner)
      continue;
    Owners[MI] = Owner;
    for (const MachineOperand &Use : MI->all_uses())
      Readers[Use.getReg()] = Owner;
  }
}

unsigned SelectionReader::latency(const MachineOperand &Def,
                                  const MachineOperand &Use) {
  const MachineInstr *From = Def.getParent();
  // Some models give a result no latency, for their target's scheduler to fill
  // in.
  if (From->getNumExplicitDefs() == 1 &&
      !Model.computeOperandLatency(From, Def.getOperandNo(), nullptr, 0))
    return Model.computeInstrLatency(From);
  return Model.computeOperandLatency(From, Def.getOperandNo(), Use.getParent(),
                                     Use.getOperandNo());
}

void SelectionReader::addOp(MachineInstr &MI) {
  MachineOp &Op = Out->Ops[Indices.at(&MI)];
  Op.Owner = Owners.at(&MI);
  Op.Cost = costOf(MI);
  for (const MachineOperand &Use : MI.all_uses()) {
    SmallVector<Source> Sources;
    findSources(Use.getReg(), 0, Sources);
    if (Use.getReg().isPhysical())
      for (MachineInstr &Earlier :
           make_range(++MI.getReverseIterator(), MI.getParent()->instr_rend()))
        if (const MachineOperand *Def =
                Earlier.findRegisterDefOperand(Use.getReg(), nullptr)) {
          Sources.push_back({Def, 0});
          break;
        }
    for (auto [Def, Distance] : Sources) {
      const MachineInstr *From = Def->getParent();
      if (auto Index = Indices.find(From); Index != Indices.end())
        Op.Reads.push_back({Index->second, latency(*Def, Use), Distance});
      else if (!InLoop.contains(From) && !From->isImplicitDef() &&
               Def->getReg().isVirtual())
        Invariants.insert(Def->getReg());
    }
    if (!Use.isTied() || Sources.size() != 1 || MI.mayLoadOrStore() ||
        Sources.front().Def->getParent()->isImplicitDef())
      continue;
    // An accumulator is the last operand of a call, and the one that is not a
    // product of an addition.
    const MachineInstr &From = *Sources.front().Def->getParent();
    Value *Given = Owners.lookup(&From) ? Owners.at(&From) : valueAt(From);
    if (auto *Call = dyn_cast<CallInst>(Op.Owner))
      Given = Call->getArgOperand(Call->arg_size() - 1);
    if (is_contained(Op.Owner->operand_values(), Given) &&
        Given->getType() == Op.Owner->getType())
      Op.Overwritten = Given;
    if (adapt_op &Cost = Move[Op.Cost.file]; Op.Overwritten && !Cost.slots) {
      const TargetRegisterClass &Class =
          *MF->getRegInfo().getRegClass(Use.getReg());
      MachineBasicBlock &Spare = MF->back();
      const TargetInstrInfo &TII = *MF->getSubtarget().getInstrInfo();
      TII.lowerCopy(BuildMI(Spare, Spare.begin(), DebugLoc(),
                            TII.get(TargetOpcode::COPY), Class.getRegister(0))
                        .addReg(Class.getRegister(1)),
                    MF->getSubtarget().getRegisterInfo());
      Cost = costOf(Spare.front());
    }
  }
}

void SelectionReader::reserveInvariants() {
  int Taken[ADAPT_FILES] = {};
  for (Register Reg : Invariants) {
    const TargetRegisterClass &Class = *MF->getRegInfo().getRegClass(Reg);
    Taken[fileOf(Class)] += MF->getSubtarget()
                                .getRegisterInfo()
                                ->getRegClassWeight(&Class)
                                .RegWeight;
  }
  Out->Core = Core;
  for (unsigned File = 0; File < ADAPT_FILES; ++File) {
    Out->Core.registers[File] = std::max(Core.registers[File] - Taken[File], 0);
    Out->Core.scratch[File] = std::max(Core.scratch[File] - Taken[File], 0);
    Out->Move[File] = Move[File];
  }
}

bool SelectionReader::runOnMachineFunction(MachineFunction &Function) {
  MF = &Function;
  Model.init(&MF->getSubtarget());
  Core.width = Model.getIssueWidth();
  Core.ordered_writes = true;
  const TargetLowering &Lowering = *MF->getSubtarget().getTargetLowering();
  // The first file to be met is IntegerFile.
  fileOf(*Lowering.getRegClassFor(Lowering.getPointerTy(MF->getDataLayout())));

  auto Block =
      find_if(*MF, [](MachineBasicBlock &B) { return B.isSuccessor(&B); });
  Out->Irregular =
      Block == MF->end() || Block->getFirstTerminator() == Block->end();
  if (Out->Irregular)
    return false;
  SmallVector<MachineInstr *, 0> Varying = findVarying(*Block);
  if (Out->Irregular)
    return false;
  findOwners(Varying);
  for (MachineInstr *MI : Varying)
    if (Owners.contains(MI))
      Indices.try_emplace(MI, Indices.size());
  Out->Ops.resize(Indices.size());
  for (MachineInstr *MI : Varying)
    if (Owners.contains(MI))
      addOp(*MI);
    else if (MI->getDebugLoc() && MI->getDebugLoc().getLine() == Lines->Counter)
      Out->Addition = costOf(*MI);
  Out->Branch = costOf(*Block->getFirstTerminator());
  reserveInvariants();
  const Triple &Target = MF->getTarget().getTargetTriple();
  Out->FromBackEnd = true;
  Out->PairsStores = !Target.isRISCV();
  Out->PairsLoads = Out->PairsStores && !Target.isAArch64();
  return true;
}

} // namespace adapt

#include "pass/pipeline/Probe.h"

#include "pass/Versions.h"
#include "pass/pipeline/Pinning.h"
#include "pass/pipeline/SelectionReader.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace adapt {
namespace {

StringRef attribute(const Function &F, StringRef Name) {
  return F.getFnAttribute(Name).getValueAsString();
}

/// Writes the body as a loop of its own, whose inputs come from memory and
/// whose results go there.
class ProbeWriter {
public:
  ProbeWriter(const Body &Loop, Module &Into);

  /// What each line stands for. Lines start at 1.
  ProbeLines Lines;

private:
  Value *operand(Value *V);
  void nextLine(IRBuilderBase &At, Value *For);
  Value *fetch(Type *Ty, Value *For);
  PHINode *carry(Value *Start);
  void close(PHINode *Phi, Value *Next);
  void copy(Instruction &I);

  const Body &Loop;
  Function *F;
  DISubprogram *Scope;
  IRBuilder<> Entry, B;
  DenseMap<Value *, Value *> Copies;
};

void ProbeWriter::nextLine(IRBuilderBase &At, Value *For) {
  Lines.Values.push_back(For);
  At.SetCurrentDebugLocation(
      DILocation::get(F->getContext(), Lines.Values.size(), 0, Scope));
}

Value *ProbeWriter::fetch(Type *Ty, Value *For) {
  nextLine(Entry, For);
  return Entry.CreateLoad(Ty, F->getArg(0), /*isVolatile=*/true);
}

Value *ProbeWriter::operand(Value *V) {
  if (auto *Callee = dyn_cast<Function>(V); Callee && Callee->isIntrinsic())
    return F->getParent()
        ->getOrInsertFunction(Callee->getName(), Callee->getFunctionType())
        .getCallee();
  if (auto *Known = dyn_cast<Constant>(V);
      isa<MetadataAsValue>(V) || (Known && !Known->needsRelocation()))
    return V;
  if (!Copies.contains(V))
    Copies[V] = fetch(V->getType(), V);
  return Copies[V];
}

PHINode *ProbeWriter::carry(Value *Start) {
  PHINode *Phi = B.CreatePHI(Start->getType(), 2);
  Phi->addIncoming(Start, Entry.GetInsertBlock());
  return Phi;
}

void ProbeWriter::close(PHINode *Phi, Value *Next) {
  Phi->addIncoming(hideInduction(Next, *B.GetInsertBlock()),
                   B.GetInsertBlock());
}

void ProbeWriter::copy(Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand.set(operand(Operand));
  Copy->dropUnknownNonDebugMetadata();
  nextLine(B, &I);
  if (const Access *A = Loop.Streamed.lookup(&I)) {
    // Most of a kernel's accesses have an offset, which may take an addition.
    const Group &G = Loop.Groups[A->group()];
    int64_t Offset = std::abs(G.Step);
    for (const Access &Other : Loop.Accesses)
      if (Other.Stream == A->Stream)
        Offset = std::max(Offset, A->Offset - Other.Offset + std::abs(G.Step));
    Use &Address = Copy->getOperandUse(A->Address->getOperandNo());
    Address.set(B.CreateConstGEP1_64(B.getInt8Ty(), Address, Offset));
  }
  Copies[&I] = B.Insert(Copy);
  keepApart(*Copy, I);
}

ProbeWriter::ProbeWriter(const Body &Loop, Module &Into)
    : Loop(Loop), Entry(Into.getContext()), B(Into.getContext()) {
  LLVMContext &Context = Into.getContext();
  F = Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                       GlobalValue::ExternalLinkage, "probe", Into);
  const Function &Source = *Loop.L.getHeader()->getParent();
  // Those of AArch64 say which of SME's instructions the function may use.
  for (Attribute Given : Source.getAttributes().getFnAttrs())
    if (Given.isStringAttribute()
            ? Given.getKindAsString().starts_with("aarch64_") ||
                  is_contained({"target-cpu", "tune-cpu", "target-features",
                                "frame-pointer", "use-soft-float"},
                               Given.getKindAsString())
            : Given.hasAttribute(Attribute::VScaleRange))
      F->addFnAttr(Given);
  Scope = DISubprogram::get(Context, nullptr, "", "", nullptr, 0, nullptr, 0,
                            nullptr, 0, 0, DINode::FlagZero,
                            DISubprogram::SPFlagZero, nullptr);
  Entry.SetInsertPoint(BasicBlock::Create(Context, "", F));
  BasicBlock *Block = BasicBlock::Create(Context, "", F);
  B.SetInsertPoint(Block);

  Type *Count = Into.getDataLayout().getIntPtrType(Context);
  PHINode *Counter = carry(fetch(Count, nullptr));
  for (PHINode &Phi : Loop.block().phis())
    Copies[&Phi] = carry(fetch(Phi.getType(), nullptr));
  for (const Stream &S : Loop.Streams)
    Copies[S.Pointer] = carry(fetch(S.Pointer->getType(), nullptr));
  for (Instruction &I : Loop.block())
    if (!isa<PHINode>(I))
      copy(I);

  nextLine(B, nullptr);
  for (PHINode &Phi : Loop.block().phis())
    close(cast<PHINode>(Copies[&Phi]), operand(Phi.getIncomingValue(1)));
  for (const Stream &S : Loop.Streams)
    close(cast<PHINode>(Copies[S.Pointer]),
          B.CreateConstGEP1_64(B.getInt8Ty(), Copies[S.Pointer], 1));
  nextLine(B, nullptr);
  Lines.Counter = Lines.Values.size();
  close(Counter, B.CreateAdd(Counter, Constant::getAllOnesValue(Count)));
  nextLine(B, nullptr);
  BasicBlock *Exit = BasicBlock::Create(Context, "", F);
  B.CreateCondBr(B.CreateIsNotNull(Counter->getIncomingValue(1)), Block, Exit);
  B.SetInsertPoint(Exit);
  for (Value *Result : make_second_range(Loop.Results))
    B.CreateStore(operand(Result), F->getArg(0), /*isVolatile=*/true);
  B.CreateRetVoid();
  Entry.CreateBr(Block);
}

} // namespace

std::unique_ptr<Probe> Probe::forInOrderTarget(const Function &F) {
  Triple TT = tripleOf(*F.getParent());
  StringRef Tuned = attribute(F, "tune-cpu");
  if (Tuned.empty())
    Tuned = attribute(F, "target-cpu");
  // LLVM gives its generic processors an in-order model, whatever runs them.
  if (!(TT.isAArch64() || TT.isARM() || TT.isThumb() || TT.isRISCV()) ||
      Tuned.empty() || Tuned.starts_with("generic"))
    return nullptr;
  std::string Error;
  const Target *Backend = TargetRegistry::lookupTarget(forRegistry(TT), Error);
  std::unique_ptr<MCSubtargetInfo> CPU(
      Backend ? Backend->createMCSubtargetInfo(forRegistry(TT), "", "")
              : nullptr);
  if (!CPU || !CPU->isCPUStringValid(Tuned))
    return nullptr;
  const MCSchedModel &Model = CPU->getSchedModelForCPU(Tuned);
  if (!Model.hasInstrSchedModel() || Model.isOutOfOrder())
    return nullptr;
  auto Made = std::make_unique<Probe>();
  Made->Backend = Backend;
  return Made;
}

void Probe::startBackEnd(const Function &F) {
  const Module &M = *F.getParent();
  TargetOptions Options;
  if (const auto *ABI =
          dyn_cast_or_null<MDString>(M.getModuleFlag("target-abi")))
    Options.MCOptions.ABIName = ABI->getString().str();
  Machine.reset(static_cast<CodeGenerator *>(Backend->createTargetMachine(
      M.getTargetTriple(), attribute(F, "target-cpu"),
      attribute(F, "target-features"), Options, std::nullopt)));
  TargetPassConfig *Config = Machine->createPassConfig(Passes);
  Config->setDisableVerify(true);
  Passes.add(Config);
  Passes.add(new MachineModuleInfoWrapperPass(Machine.get()));
  Passes.add(new TargetLibraryInfoWrapperPass(tripleOf(M)));
  addRuntimeLibraries(Passes, tripleOf(M));
  Config->addISelPasses();
  Config->setInitialized();
  // Some targets form multiply-adds only there.
  Passes.add(Pass::createPass(&MachineCombinerID));
  Passes.add(Pass::createPass(&DeadMachineInstructionElimID));
  Passes.add(Reader = new SelectionReader);
  Passes.add(createFreeMachineFunctionPass());
}

Selection Probe::select(const Body &Loop) {
  const Function &F = *Loop.L.getHeader()->getParent();
  if (!Machine)
    startBackEnd(F);
  Module Scratch("", F.getContext());
  Scratch.setTargetTriple(F.getParent()->getTargetTriple());
  Scratch.setDataLayout(F.getDataLayout());
  ProbeWriter Written(Loop, Scratch);
  Selection Found;
  Reader->expect(Loop, Written.Lines, Found);
  Passes.run(Scratch);
  return Found;
}

} // namespace adapt

#include "pass/omp/Splitting.h"

#include "pass/omp/KnownCalls.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

void replace(Value *StandIn, Value *Real) {
  StandIn->replaceAllUsesWith(Real);
  cast<Instruction>(StandIn)->eraseFromParent();
}

class Splitter {
public:
  explicit Splitter(Function &F) : F(F), B(F.getContext()), Start(&F.front()) {
    for (Instruction &I : instructions(F))
      if (roleOf(&I) == Role::Barrier || isa<ReturnInst>(I))
        Stops.push_back(&I);
  }

  uint64_t run(const LogicalTeam &Team) {
    bool Waits = !all_of(Stops, IsaPred<ReturnInst>);
    buildLoops();
    replace(Team.Thread, Thread);
    replace(Team.Size, Size);
    B.SetInsertPoint(Setup->getTerminator());
    replace(Team.Partials, B.CreateAlloca(B.getPtrTy(), Size));
    for (Instruction &I : make_early_inc_range(*Start))
      if (isa<AllocaInst>(I))
        I.moveBefore(*Setup, Setup->begin());
    if (Waits) {
      resumeAfterStops();
      spillAcrossStops();
    } else {
      for (Instruction *Return : Stops)
        stop(*Return, Finished);
    }
    return giveEachThreadItsVariables();
  }

private:
  static constexpr unsigned Finished = 0;

  BasicBlock *block() { return BasicBlock::Create(F.getContext(), "", &F); }

  void buildLoops() {
    Setup = BasicBlock::Create(F.getContext(), "", &F, Start);
    BasicBlock *Round = block(), *Turned = block(), *Done = block();
    Turn = block();
    Next = block();
    B.SetInsertPoint(Setup);
    Size = B.CreateBinaryIntrinsic(Intrinsic::umax,
                                   B.CreateLoad(B.getInt32Ty(), F.getArg(0)),
                                   B.getInt32(1));
    B.CreateBr(Round);

    B.SetInsertPoint(Round);
    Begun = B.CreatePHI(B.getInt1Ty(), 2);
    B.CreateBr(Turn);
    B.SetInsertPoint(Turn);
    Thread = B.CreatePHI(B.getInt32Ty(), 2);
    B.CreateBr(Start);

    B.SetInsertPoint(Next);
    Stopped = B.CreatePHI(B.getInt32Ty(), Stops.size());
    Value *Following = B.CreateNUWAdd(Thread, B.getInt32(1));
    B.CreateCondBr(B.CreateICmpULT(Following, Size), Turn, Turned);
    B.SetInsertPoint(Turned);
    B.CreateCondBr(B.CreateICmpEQ(Stopped, B.getInt32(Finished)), Done, Round);
    B.SetInsertPoint(Done);
    B.CreateRetVoid();

    Begun->addIncoming(B.getFalse(), Setup);
    Begun->addIncoming(B.getTrue(), Turned);
    Thread->addIncoming(B.getInt32(0), Round);
    Thread->addIncoming(Following, Next);
  }

  /// Replaces the terminator.
  void stop(Instruction &Last, unsigned Place) {
    Stopped->addIncoming(B.getInt32(Place), Last.getParent());
    IRBuilder<>(&Last).CreateBr(Next);
    Last.eraseFromParent();
  }

  /// Threads may meet at different barriers, so each remembers its own.
  void resumeAfterStops() {
    B.SetInsertPoint(&Setup->front());
    AllocaInst *Place = B.CreateAlloca(B.getInt32Ty());
    B.SetInsertPoint(Next->getTerminator());
    B.CreateStore(Stopped, Place);
    BasicBlock *Resume = block();
    Turn->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Turn);
    B.CreateCondBr(Begun, Resume, Start);
    B.SetInsertPoint(Resume);
    SwitchInst *Places =
        B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Place), Next);
    Stopped->addIncoming(B.getInt32(Finished), Resume);
    for (auto [Index, Stop] : enumerate(Stops)) {
      if (isa<ReturnInst>(Stop)) {
        stop(*Stop, Finished);
        continue;
      }
      BasicBlock *Before = Stop->getParent();
      Places->addCase(B.getInt32(Index + 1), Before->splitBasicBlock(Stop));
      stop(*Before->getTerminator(), Index + 1);
      Stop->eraseFromParent();
    }
  }

  void spillAcrossStops() {
    DominatorTree DT(F);
    SmallVector<Instruction *> Outliving;
    for (Instruction &I : instructions(F))
      if (any_of(I.uses(), [&](Use &U) { return !DT.dominates(&I, U); }))
        Outliving.push_back(&I);
    for (Instruction *I : Outliving)
      DemoteRegToStack(*I);
  }

  uint64_t giveEachThreadItsVariables() {
    const DataLayout &DL = F.getDataLayout();
    uint64_t Bytes = 0;
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : *Setup)
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->isStaticAlloca())
        Variables.push_back(Variable);
    for (AllocaInst *Variable : Variables) {
      for (User *U : make_early_inc_range(Variable->users()))
        if (cast<Instruction>(U)->isLifetimeStartOrEnd())
          cast<Instruction>(U)->eraseFromParent();
      uint64_t Each =
          alignTo(Variable->getAllocationSize(DL).value_or(TypeSize::getZero()),
                  Variable->getAlign());
      Bytes += Each;
      Type *Slot = ArrayType::get(B.getInt8Ty(), Each);
      B.SetInsertPoint(Setup->getTerminator());
      AllocaInst *Slots = B.CreateAlloca(Slot, Size);
      Slots->setAlignment(Variable->getAlign());
      B.SetInsertPoint(Turn->getTerminator());
      replace(Variable, B.CreateInBoundsGEP(
                            Slot, Slots, B.CreateZExt(Thread, B.getInt64Ty())));
    }
    return Bytes;
  }

  Function &F;
  IRBuilder<> B;
  /// The barriers and returns.
  SmallVector<Instruction *> Stops;
  BasicBlock *Start, *Setup = nullptr, *Turn = nullptr, *Next = nullptr;
  PHINode *Begun = nullptr, *Thread = nullptr, *Stopped = nullptr;
  Value *Size = nullptr;
};

} // namespace

uint64_t splitAtBarriers(Function &F, const LogicalTeam &Team) {
  // A variable no longer has one place that a debugger could be told of.
  for (Instruction &I : instructions(F))
    I.dropDbgRecords();
  return Splitter(F).run(Team);
}

} // namespace adapt

#include "pass/pipeline/Versioning.h"

#include "pass/LoopHints.h"
#include "pass/Versions.h"
#include "pass/pipeline/Expansion.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace adapt {
namespace {

class Versioner {
public:
  Versioner(const Graph &G, const adapt_loop_plan &Plan, DominatorTree &DT,
            LoopInfo &LI)
      : G(G), Plan(Plan), L(G.Loop.L), SE(G.Loop.SE), DT(DT), LI(LI),
        Header(L.getHeader()), Expander(SE, "adapt"), B(SE.getContext()) {}

  void run(bool Pinned);

private:
  Value *expand(const SCEV *Expression) {
    return Expander.expandCodeFor(Expression, nullptr, B.GetInsertPoint());
  }
  Value *isLongEnough();
  Value *isClear(OverlapCheck Check, const Expansion::Setting &Given);
  void forgetVariables();
  BasicBlock *addBlock(const Twine &Name, BasicBlock *Dominator,
                       bool Loops = false);

  const Graph &G;
  const adapt_loop_plan &Plan;
  Loop &L;
  ScalarEvolution &SE;
  DominatorTree &DT;
  LoopInfo &LI;
  BasicBlock *Header, *Original = nullptr, *Exit = nullptr;
  ExpressionExpander Expander;
  IRBuilder<> B;
  Value *Taken = nullptr; // the original loop's back edge, in all
};

/// Short entries pay for this test, so it leaves out the count's division.
/// Where its sum wraps, the original loop runs.
Value *Versioner::isLongEnough() {
  const SCEV *Span = SE.getBackedgeTakenCount(&L);
  Type *Ty = Span->getType();
  unsigned Bits = SE.getTypeSizeInBits(Ty);
  if (!isUIntN(Bits, Plan.least_trips))
    return B.getFalse();
  const SCEV *Least = SE.getConstant(Ty, Plan.least_trips);
  const SCEV *Step = SE.getOne(Ty);
  if (const auto *Quotient = dyn_cast<SCEVUDivExpr>(Span);
      Quotient && SE.willNotOverflow(Instruction::Mul, /*Signed=*/false, Least,
                                     Quotient->getRHS())) {
    Span = Quotient->getLHS();
    Step = Quotient->getRHS();
  }
  Value *Whole = expand(SE.getAddExpr(Span, Step));
  return B.CreateICmpUGE(Whole, expand(SE.getMulExpr(Least, Step)));
}

Value *Versioner::isClear(OverlapCheck Check, const Expansion::Setting &Given) {
  const Group &Stores = G.Loop.Groups[Check.first],
              &Loads = G.Loop.Groups[Check.second];
  Type *Ty = SE.getEffectiveSCEVType(Stores.Start->getType());
  auto Number = [&](int64_t N) { return ConstantInt::getSigned(Ty, N); };
  auto Start = [&](unsigned Index) {
    return B.CreatePtrToInt(Given.GroupStarts[Index], Ty);
  };
  if (Check.first == Check.second)
    return B.CreateICmpUGE(B.CreateBinaryIntrinsic(Intrinsic::abs,
                                                   expand(Stores.Stride),
                                                   B.getFalse()),
                           Number(Stores.High - Stores.Low));
  if (Stores.Step == Loads.Step && !Stores.Stride && !Loads.Stride) {
    unsigned Window = Plan.kernel.stages + Plan.kernel.unroll - 1;
    for (const Tie &T : G.Memory.Forwarded)
      Window = std::max(Window, T.Distance);
    auto [Low, High] = Memory::harmfulDistances(G.Loop, Check, Window);
    Value *Apart = B.CreateSub(Start(Check.first), Start(Check.second));
    return B.CreateICmpUGT(B.CreateSub(Apart, Number(Low)), Number(High - Low));
  }
  auto Extent = [&](unsigned Index) {
    const Group &Of = G.Loop.Groups[Index];
    Value *Steps = B.CreateZExtOrTrunc(Taken, Ty);
    int64_t Strides = Of.Step / Group::NominalStride;
    Value *Travel =
        Of.Stride ? B.CreateMul(B.CreateAdd(B.CreateMul(Steps, Number(Strides)),
                                            Number(Of.LastStride)),
                                expand(Of.Stride))
                  : B.CreateMul(Steps, Number(Of.Step));
    Value *Bottom = Start(Index), *Top = B.CreateAdd(Bottom, Travel);
    if (Of.Stride)
      std::tie(Bottom, Top) =
          std::pair{B.CreateBinaryIntrinsic(Intrinsic::umin, Bottom, Top),
                    B.CreateBinaryIntrinsic(Intrinsic::umax, Bottom, Top)};
    else if (Of.Step < 0)
      std::swap(Bottom, Top);
    return std::pair{B.CreateAdd(Bottom, Number(Of.Low)),
                     B.CreateAdd(Top, Number(Of.High))};
  };
  auto [StoresBottom, StoresTop] = Extent(Check.first);
  auto [LoadsBottom, LoadsTop] = Extent(Check.second);
  Value *Below = B.CreateICmpULE(StoresTop, LoadsBottom);
  return B.CreateOr(Below, B.CreateICmpULE(LoadsTop, StoresBottom));
}

/// In a pipeline, a variable has several values at once.
void Versioner::forgetVariables() {
  for (Instruction &I : *Header)
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgValue()) {
        DbgVariableRecord *Unknown = Record.clone();
        Unknown->setKillLocation();
        B.GetInsertBlock()->insertDbgRecordBefore(Unknown, B.GetInsertPoint());
      }
}

BasicBlock *Versioner::addBlock(const Twine &Name, BasicBlock *Dominator,
                                bool Loops) {
  BasicBlock *Block =
      BasicBlock::Create(SE.getContext(), Name, Header->getParent());
  DT.addNewBlock(Block, Dominator);
  Loop *Around = L.getParentLoop();
  if (Loops) {
    Loop *Own = LI.AllocateLoop();
    if (Around)
      Around->addChildLoop(Own);
    else
      LI.addTopLevelLoop(Own);
    Around = Own;
  }
  if (Around)
    Around->addBasicBlockToLoop(Block, LI);
  return Block;
}

void Versioner::run(bool Pinned) {
  const adapt_kernel &Kernel = Plan.kernel;
  if (!L.getLoopPreheader())
    InsertPreheaderForLoop(&L, &DT, &LI, nullptr, false);
  formDedicatedExitBlocks(&L, &DT, &LI, nullptr, false);
  formLCSSA(L, DT, &LI, &SE);
  Exit = L.getExitBlock();
  BasicBlock *Guard = L.getLoopPreheader();
  BasicBlock *Setup = SplitBlock(Guard, Guard->getTerminator(), &DT, &LI,
                                 nullptr, "adapt.setup");
  Original = SplitBlock(Setup, Setup->getTerminator(), &DT, &LI, nullptr,
                        "adapt.original");

  // Everything is expanded while the original loop is the only way on.
  B.SetInsertPoint(Guard->getTerminator());
  B.SetCurrentDebugLocation(L.getStartLoc());
  Value *Long = isLongEnough();
  B.SetInsertPoint(Setup, Setup->getTerminator()->getIterator());
  Expansion::Setting Given;
  Given.Pinned = Pinned;
  for (const Group &Of : G.Loop.Groups)
    Given.GroupStarts.push_back(expand(Of.Start));
  for (auto [Expression, StandIn] : G.Loop.Inputs)
    Given.Inputs[StandIn] = expand(Expression);
  DenseMap<Value *, std::pair<Value *, Value *>> Regular;
  for (auto [Source, Found] : G.Loop.Progressions)
    Regular[Source] = {expand(Found.Start), expand(Found.Step)};
  Taken = expand(SE.getBackedgeTakenCount(&L));
  Type *Wide = SE.getWiderType(
      Taken->getType(), SE.getDataLayout().getIntPtrType(SE.getContext()));
  Taken = B.CreateZExt(Taken, Wide);
  Value *Clear = nullptr;
  for (OverlapCheck Check : G.Memory.Checks) {
    Value *Next = isClear(Check, Given);
    Clear = Clear ? B.CreateAnd(Clear, Next) : Next;
  }
  Value *Beyond = B.CreateSub(
      Taken, ConstantInt::get(Wide, Kernel.stages + Kernel.unroll - 2));
  Given.Passes = B.CreateAdd(
      Kernel.unroll > 1
          ? B.CreateUDiv(Beyond, ConstantInt::get(Wide, Kernel.unroll))
          : Beyond,
      ConstantInt::get(Wide, 1));
  if (Kernel.unroll > 1)
    Given.LeftOver =
        B.CreateURem(Beyond, ConstantInt::get(Wide, Kernel.unroll));
  forgetVariables();

  BasicBlock *Prologue = addBlock("adapt.prologue", Setup);
  BasicBlock *Repeated = addBlock("adapt.kernel", Prologue, /*Loops=*/true);
  BasicBlock *Epilogue = addBlock("adapt.epilogue", Repeated);
  BasicBlock *Remainder =
      Kernel.unroll > 1 ? addBlock("adapt.remainder", Epilogue, /*Loops=*/true)
                        : nullptr;
  BasicBlock *Done = Given.Done = addBlock("adapt.done", Epilogue);
  Given.Blocks = {Prologue, Repeated, Epilogue, Remainder};
  Guard->getTerminator()->eraseFromParent();
  Setup->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Guard);
  B.CreateCondBr(Long, Setup, Original);
  B.SetInsertPoint(Setup);
  if (Clear)
    B.CreateCondBr(Clear, Prologue, Original);
  else
    B.CreateBr(Prologue);
  DT.changeImmediateDominator(Original, Guard);
  DT.changeImmediateDominator(Exit, Guard);
  Expansion Pipeline(G, Kernel, std::move(Given));

  B.SetInsertPoint(Done);
  for (PHINode &Phi : Exit->phis()) {
    Value *Result = Phi.getIncomingValueForBlock(Header);
    if (auto Found = Regular.find(Result); Found != Regular.end()) {
      auto [Start, Step] = Found->second;
      Value *Travel =
          B.CreateMul(B.CreateZExtOrTrunc(Taken, Step->getType()), Step);
      Result = Start->getType()->isPointerTy() ? B.CreatePtrAdd(Start, Travel)
                                               : B.CreateAdd(Start, Travel);
    } else if (Value *Copy = G.Loop.Results.lookup(Result)) {
      Result = Pipeline.last(Copy);
    }
    SE.forgetLcssaPhiWithNewPredecessor(&L, &Phi);
    Phi.addIncoming(Result, Done);
  }
  B.CreateBr(Exit);
  for (BasicBlock *Block : {Header, Repeated, Remainder})
    if (Block)
      markFinished(*LI.getLoopFor(Block));
  SE.forgetBlockAndLoopDispositions();
}

} // namespace

void addPipeline(const Graph &G, const adapt_loop_plan &Plan, bool Pinned,
                 DominatorTree &DT, LoopInfo &LI) {
  Versioner(G, Plan, DT, LI).run(Pinned);
}

} // namespace adapt

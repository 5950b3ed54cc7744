#include "pass/ahead/Chunks.h"

#include "runtime/abi.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace adapt {
namespace {

/// A value for each phi of the header, then one for each phi of the exit block.
using State = SmallVector<Value *>;

/// Makes a loop end after Count iterations. With its own Counter it stays as
/// like the original as it can.
void countIterations(PHINode *Counter, Value *Count, BasicBlock *Entry,
                     BasicBlock *Top, BasicBlock *Bottom) {
  auto *Back = cast<BranchInst>(Bottom->getTerminator());
  IRBuilder<> Before(Entry->getTerminator()), B(Back);
  if (!Counter) {
    Counter = PHINode::Create(B.getInt64Ty(), 2, "done", Top->begin());
    Counter->addIncoming(B.getInt64(0), Entry);
    Counter->addIncoming(B.CreateNUWAdd(Counter, B.getInt64(1)), Bottom);
  }
  Value *Next = Counter->getIncomingValueForBlock(Bottom);
  Value *End =
      Before.CreateAdd(Counter->getIncomingValueForBlock(Entry),
                       Before.CreateZExtOrTrunc(Count, Counter->getType()));
  Back->setCondition(B.CreateICmp(
      Back->getSuccessor(0) == Top ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ, Next,
      End));
}

class Chunker {
public:
  Chunker(Loop &L, PHINode *Counter, LoopInfo &LI, DominatorTree &DT)
      : L(L), Counter(Counter), LI(LI), DT(DT), Gate(L.getLoopPreheader()),
        Preheader(SplitBlock(Gate, Gate->getTerminator(), &DT, &LI)),
        Latch(L.getLoopLatch()), Exit(L.getExitBlock()), B(Gate->getContext()) {
    B.SetCurrentDebugLocation(L.getStartLoc());
  }

  void build(Value *Total, unsigned Stages, ChunkSource Source,
             AheadCopy &Ahead);

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, Gate->getParent(), Exit);
  }
  /// The odds keep the original loop the one that registers are allocated for,
  /// without making the copies cold.
  void branch(Value *Mostly, BasicBlock *Then, BasicBlock *Else,
              uint32_t Odds) {
    B.CreateCondBr(Mostly, Then, Else,
                   MDBuilder(B.getContext()).createBranchWeights(Odds, 1));
  }
  Value *ask(ChunkSource Source, Value *Total, Value *Left, Value *Previous) {
    CallInst *Call = B.CreateCall(Source.NextChunk,
                                  {Source.Description, Total, Left, Previous});
    Call->setCallingConv(Source.NextChunk->getCallingConv());
    return Call;
  }
  Value *field(Value *Chunk, unsigned From, unsigned To) {
    return B.CreateAnd(From ? B.CreateLShr(Chunk, From) : Chunk,
                       maskTrailingOnes<uint64_t>(To - From));
  }
  PHINode *startPhi(Value *First, BasicBlock *From) {
    PHINode *Phi = B.CreatePHI(First->getType(), 2);
    Phi->addIncoming(First, From);
    return Phi;
  }
  void runCopy(State &Values, Value *Count, const Twine &Suffix,
               ValueToValueMapTy &Map);

  Loop &L;
  PHINode *Counter;
  LoopInfo &LI;
  DominatorTree &DT;
  BasicBlock *Gate, *Preheader, *Latch, *Exit;
  IRBuilder<> B;
};

/// Runs Count iterations, which may be none, in a new copy of the loop.
void Chunker::runCopy(State &Values, Value *Count, const Twine &Suffix,
                      ValueToValueMapTy &Map) {
  BasicBlock *Before = B.GetInsertBlock(), *After = newBlock("after" + Suffix);
  SmallVector<BasicBlock *> Blocks;
  Map[Exit] = After;
  cloneLoopWithPreheader(After, Gate, &L, Map, Suffix, &LI, &DT, Blocks);
  remapInstructionsInBlocks(Blocks, Map);
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(Blocks, Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Blocks, B.getContext(), Suffix.str());
  auto Copied = [&](Value *V) {
    Value *Copy = Map.lookup(V);
    return Copy ? Copy : V;
  };
  auto *Entry = cast<BasicBlock>(Map[Preheader]);
  auto *Top = cast<BasicBlock>(Map[L.getHeader()]);
  auto *Bottom = cast<BasicBlock>(Map[Latch]);
  branch(B.CreateIsNotNull(Count), Entry, After, 1);

  for (auto [Phi, Start] : zip(Top->phis(), Values))
    Phi.setIncomingValueForBlock(Entry, Start);
  B.SetInsertPoint(After);
  unsigned Index = 0;
  for (BasicBlock *BB : {L.getHeader(), Exit})
    for (PHINode &Phi : BB->phis()) {
      PHINode *Merged = startPhi(Values[Index], Before);
      Merged->addIncoming(Copied(Phi.getIncomingValueForBlock(Latch)), Bottom);
      Values[Index++] = Merged;
    }

  countIterations(Counter ? cast<PHINode>(Map[Counter]) : nullptr, Count, Entry,
                  Top, Bottom);
}

void Chunker::build(Value *Total, unsigned Stages, ChunkSource Source,
                    AheadCopy &Ahead) {
  Gate->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Gate);
  Value *Short = B.CreateLoad(B.getInt64Ty(), Source.ShortEntry);
  BasicBlock *Long = Ahead.EntryBlock = newBlock("long");
  BasicBlock *Ask = newBlock("ask");
  branch(B.CreateICmpULE(Total, Short), Preheader, Long, 7);
  B.SetInsertPoint(Long);
  B.CreateBr(Ask);

  B.SetInsertPoint(Ask);
  State Values;
  for (PHINode &Phi : L.getHeader()->phis())
    Values.push_back(startPhi(Phi.getIncomingValueForBlock(Preheader), Long));
  State Carried = Values;
  for (PHINode &Phi : Exit->phis())
    Values.push_back(PoisonValue::get(Phi.getType()));
  PHINode *Left = startPhi(Total, Long);
  PHINode *Previous = startPhi(B.getInt64(0), Long);
  Value *Chunk = ask(Source, Total, Left, Previous);
  Value *Length = field(Chunk, 0, ADAPT_CHUNK_DISTANCE_SHIFT);
  Ahead.Distance =
      field(Chunk, ADAPT_CHUNK_DISTANCE_SHIFT, ADAPT_CHUNK_TIMING_SHIFT);
  Value *Room =
      B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Left,
                              B.CreateMul(Ahead.Distance, B.getInt64(Stages)));
  Value *Early =
      B.CreateSelect(B.CreateIsNull(Ahead.Distance), B.getInt64(0),
                     B.CreateBinaryIntrinsic(Intrinsic::umin, Length, Room));

  runCopy(Values, Early, ".ahead", Ahead.Map);
  Ahead.ChunkBlock = cast<BasicBlock>(Ahead.Map[Preheader]);
  ValueToValueMapTy Plain;
  runCopy(Values, B.CreateSub(Length, Early), ".plain", Plain);

  BasicBlock *Last = newBlock("last"), *Timed = newBlock("timed");
  Value *Rest = B.CreateSub(Left, Length);
  Left->addIncoming(Rest, B.GetInsertBlock());
  Previous->addIncoming(Chunk, B.GetInsertBlock());
  for (auto [Phi, Next] : zip(Carried, Values))
    cast<PHINode>(Phi)->addIncoming(Next, B.GetInsertBlock());
  branch(B.CreateIsNull(Rest), Last, Ask, 3);
  B.SetInsertPoint(Last);
  branch(B.CreateIsNull(B.CreateLShr(Chunk, ADAPT_CHUNK_TIMING_SHIFT)), Exit,
         Timed, 63);
  B.SetInsertPoint(Timed);
  ask(Source, Total, B.getInt64(0), Chunk);
  B.CreateBr(Exit);
  for (auto [Phi, Result] :
       zip(Exit->phis(), drop_begin(Values, Carried.size())))
    for (BasicBlock *From : {Last, Timed})
      Phi.addIncoming(Result, From);
}

} // namespace

void runInChunks(Loop &L, Value *Total, PHINode *Counter, unsigned Stages,
                 ChunkSource Source, AheadCopy &Ahead, LoopInfo &LI,
                 DominatorTree &DT) {
  Chunker(L, Counter, LI, DT).build(Total, Stages, Source, Ahead);
}

} // namespace adapt

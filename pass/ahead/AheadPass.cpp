#include "pass/ahead/AheadPass.h"

#include "cost-model/ahead.h"
#include "pass/LoopHints.h"
#include "pass/SourceNames.h"
#include "pass/Versions.h"
#include "pass/ahead/Chunks.h"
#include "pass/ahead/Prefetches.h"
#include "pass/ahead/SparseRows.h"
#include "runtime/abi.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace adapt {
namespace {

/// On a module whose loops have had their remarks.
constexpr StringLiteral DoneMarker = "adapt.ahead";

struct Plan {
  Loop *Site;   // runs in chunks
  Loop *Walked; // gets the prefetches: Site, or the loop over one of its rows
  Targets Found;
  std::optional<SparseRows> Rows;
};

unsigned weightOf(const Loop &L) {
  return adapt_ahead_weight(instructionsIn(L));
}

/// Ordinal tells a function's loops apart when they have no lines.
ChunkSource describe(const Loop &L, unsigned Ordinal, RuntimeNames Names) {
  Function &F = *L.getHeader()->getParent();
  Module &M = *F.getParent();
  IRBuilder<> B(M.getContext());
  DebugLoc Place = L.getStartLoc();
  unsigned Line = Place ? Place.getLine() : 0;
  std::string Name = sourceName(F.getName());
  if (!Line && Ordinal > 1)
    Name += " #" + std::to_string(Ordinal);
  GlobalVariable *Site =
      createSite(M, ADAPT_LOOP_SITE_BYTES, F.getName() + ".loop.site");
  Constant *Fields = ConstantStruct::getAnon(
      {Site, B.CreateGlobalString(sourceFile(Place, M), "adapt.text", 0, &M),
       B.CreateGlobalString(Name, "adapt.text", 0, &M), B.getInt32(Line)});
  return {Names.nextChunk(M),
          new GlobalVariable(M, Fields->getType(), true,
                             GlobalValue::PrivateLinkage, Fields,
                             F.getName() + ".loop"),
          ConstantExpr::getGetElementPtr(B.getInt64Ty(), Names.shortEntries(M),
                                         B.getInt32(weightOf(L)))};
}

/// The distance for one row: 0 if it would reach past the last row's end.
Value *distanceInRow(const SparseRows &Rows, unsigned Stages,
                     Value *LastEndAddress, AheadCopy &Ahead) {
  IRBuilder<> B(Ahead.EntryBlock->getTerminator());
  Value *LastEnd = B.CreateAlignedLoad(Rows.End->getType(), LastEndAddress,
                                       Rows.End->getAlign());
  B.SetInsertPoint(cast<Instruction>(Ahead.Map[Rows.Guard]));
  Value *End = Ahead.Map[Rows.End];
  Value *Room = B.CreateSub(
      B.CreateBinaryIntrinsic(Rows.Signed ? Intrinsic::smax : Intrinsic::umax,
                              LastEnd, End),
      End);
  Value *Reach = B.CreateMul(Ahead.Distance, B.getInt64(Stages));
  return B.CreateSelect(
      B.CreateICmpULE(Reach, B.CreateZExtOrTrunc(Room, B.getInt64Ty())),
      Ahead.Distance, B.getInt64(0));
}

/// The loop waits for memory, so neither vectors nor unrolling would repay the
/// time and space.
void keepRolled(Loop &L) {
  L.setLoopID(makePostTransformationMetadata(
      L.getHeader()->getContext(), L.getLoopID(),
      {"llvm.loop.unroll.", "llvm.loop.vectorize.", "llvm.loop.interleave."},
      {}));
  L.setLoopAlreadyUnrolled();
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
  markFinished(L);
}

/// A phi that goes up by one, is wide enough to count a chunk, and is safe to
/// branch on.
PHINode *unitCounterOf(const Loop &L, ScalarEvolution &SE) {
  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Next =
        dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
    if (!Next || !Phi.getType()->isIntegerTy() ||
        Phi.getType()->getIntegerBitWidth() < ADAPT_CHUNK_DISTANCE_SHIFT)
      continue;
    const auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi));
    if (Counter && Counter->getLoop() == &L &&
        Counter->getStepRecurrence(SE)->isOne() &&
        programUndefinedIfPoison(Next))
      return &Phi;
  }
  return nullptr;
}

void rewrite(const Plan &P, ChunkSource Source, FunctionAnalysisManager &FAM) {
  Loop &L = *P.Site;
  Function &F = *L.getHeader()->getParent();
  auto &LI = FAM.getResult<LoopAnalysis>(F);
  auto &DT = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  // The count and the steps may be recurrences of other loops, which the
  // expander starts in their preheaders.
  for (Loop *Any : LI.getLoopsInPreorder())
    if (!Any->getLoopPreheader())
      InsertPreheaderForLoop(Any, &DT, &LI, nullptr, false);
  formDedicatedExitBlocks(&L, &DT, &LI, nullptr, false);

  Instruction *Entry = L.getLoopPreheader()->getTerminator();
  const SCEV *Taken = SE.getBackedgeTakenCount(&L);
  DenseMap<Value *, Value *> Steps;
  Value *Total = nullptr, *LastEndAddress = nullptr;
  {
    ExpressionExpander Expander(SE, "ahead", /*PreserveLCSSA=*/false);
    Expander.disableCanonicalMode();
    Type *Wide = Type::getInt64Ty(F.getContext());
    Total = Expander.expandCodeFor(
        SE.getTripCountFromExitCount(Taken, Wide, &L), Wide, Entry);
    for (auto [Phi, Step] : P.Found.Slices->Steps)
      Steps[Phi] =
          Expander.expandCodeFor(Step, nullptr, P.Rows ? P.Rows->Guard : Entry);
    if (P.Rows)
      LastEndAddress = Expander.expandCodeFor(
          cast<SCEVAddRecExpr>(SE.getSCEV(P.Rows->End->getPointerOperand()))
              ->evaluateAtIteration(Taken, SE),
          nullptr, Entry);
  }
  PHINode *Counter = unitCounterOf(L, SE);
  formLCSSARecursively(L, DT, &LI, &SE);

  AheadCopy Ahead;
  runInChunks(L, Total, Counter, P.Rows ? 0 : P.Found.stages(), Source, Ahead,
              LI, DT);
  if (P.Rows)
    addPrefetches(
        *P.Walked, P.Found, Steps, Ahead.Map,
        distanceInRow(*P.Rows, P.Found.stages(), LastEndAddress, Ahead),
        cast<Instruction>(Ahead.Map[P.Rows->Guard]));
  else
    addPrefetches(L, P.Found, Steps, Ahead.Map, Ahead.Distance,
                  Ahead.ChunkBlock->getTerminator());
  keepRolled(
      *LI.getLoopFor(cast<BasicBlock>(Ahead.Map[P.Walked->getHeader()])));
  FAM.invalidate(F, PreservedAnalyses::none());
}

std::optional<Plan> planAcrossRows(Loop &Row, FunctionAnalysisManager &FAM) {
  std::optional<SparseRows> Rows = matchSparseRows(Row, FAM);
  if (!Rows || checkLoop(*Row.getParentLoop(), FAM) != Refusal::None)
    return std::nullopt;
  Targets Found = findTargets(Row, FAM, Rows->Counter);
  ExpressionExpander Expander(
      FAM.getResult<ScalarEvolutionAnalysis>(*Row.getHeader()->getParent()),
      "");
  if (Found.List.empty() ||
      !all_of(make_second_range(Found.Slices->Steps), [&](const SCEV *Step) {
        return Expander.isSafeToExpandAt(Step, Rows->Guard);
      }))
    return std::nullopt;
  return Plan{Row.getParentLoop(), &Row, std::move(Found), Rows};
}

void remarkOn(const Plan &P) {
  OptimizationRemark Remark(PipelinePassName,
                            P.Rows ? "LookAheadAcrossRows" : "LookAhead",
                            P.Walked->getStartLoc(), P.Walked->getHeader());
  unsigned Count = P.Found.List.size(), Stages = P.Found.stages();
  Remark << "loop can look ahead" << (P.Rows ? " across rows" : "")
         << ", prefetching " << ore::NV("Accesses", Count)
         << (Count == 1 ? " indirect access in " : " indirect accesses in ")
         << ore::NV("Stages", Stages) << (Stages == 1 ? " stage" : " stages")
         << "; timing chooses the version and distance for entries of over "
         << ore::NV("ShortEntry", adapt_ahead_short_entry(weightOf(*P.Site)))
         << (P.Rows ? " rows" : " iterations");
  P.Site->getHeader()->getContext().diagnose(Remark);
}

void remarkOn(const Loop &L, Refusal Why) {
  OptimizationRemarkMissed Remark(PipelinePassName, nameOf(Why),
                                  L.getStartLoc(), L.getHeader());
  Remark << "loop does not look ahead: " << explain(Why);
  L.getHeader()->getContext().diagnose(Remark);
}

/// Gives a loop that has an indirect access its remark.
std::optional<Plan> plan(Loop &L, bool HasRuntime,
                         FunctionAnalysisManager &FAM) {
  Plan Alone{&L, &L, findTargets(L, FAM), std::nullopt};
  Refusal Why = Alone.Found.Why;
  if (!Alone.Found.List.empty())
    Why = HasRuntime ? checkLoop(L, FAM) : Refusal::NoLoopRuntime;
  if (Why != Refusal::None)
    remarkOn(L, Why);
  if (Why != Refusal::None || Alone.Found.List.empty())
    return std::nullopt;
  Plan Best = planAcrossRows(L, FAM).value_or(std::move(Alone));
  remarkOn(Best);
  return Best;
}

/// Whether any loop was looked at closely.
bool lookAhead(Function &F, RuntimeNames Names, FunctionAnalysisManager &FAM) {
  SmallVector<BasicBlock *> Headers; // outlive the analyses
  for (Loop *L :
       FAM.getResult<LoopAnalysis>(F).getLoopsInReverseSiblingPreorder())
    if (!isFinished(*L) && loadsAnAddress(*L))
      Headers.push_back(L->getHeader());
  // Of the loops in a nest, the innermost that can look ahead does.
  SmallPtrSet<BasicBlock *, 8> AroundASite;
  unsigned Sites = 0;
  for (BasicBlock *Header : reverse(Headers)) {
    if (AroundASite.contains(Header))
      continue;
    Loop *L = FAM.getResult<LoopAnalysis>(F).getLoopFor(Header);
    std::optional<Plan> P = plan(*L, Names.availableFor(*F.getParent()), FAM);
    if (!P)
      continue;
    for (; L; L = L->getParentLoop())
      AroundASite.insert(L->getHeader());
    rewrite(*P, describe(*P->Site, ++Sites, Names), FAM);
  }
  return !Headers.empty();
}

} // namespace

PreservedAnalyses AheadPass::run(Module &M, ModuleAnalysisManager &MAM) const {
  if (M.getModuleFlag("openmp-device") || M.getNamedMetadata(DoneMarker))
    return PreservedAnalyses::all();
  MAM.getResult<ProfileSummaryAnalysis>(M);
  FunctionAnalysisManager &FAM =
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  size_t Variables = M.global_size();
  for (Function &F : M) {
    if (F.isDeclarationForLinker() || F.hasOptNone() || isRuntime(F) ||
        !lookAhead(F, Names, FAM))
      continue;
    M.getOrInsertNamedMetadata(DoneMarker);
    // What SCEV has been asked changes what it answers later passes.
    PreservedAnalyses Kept = PreservedAnalyses::all();
    Kept.abandon<ScalarEvolutionAnalysis>();
    FAM.invalidate(F, Kept);
  }
  return M.global_size() == Variables ? PreservedAnalyses::all()
                                      : PreservedAnalyses::none();
}

} // namespace adapt

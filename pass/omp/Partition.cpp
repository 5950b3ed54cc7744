#include "pass/omp/Partition.h"

#include "pass/omp/PrivateMemory.h"
#include "pass/omp/Reductions.h"
#include "pass/omp/Regions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace adapt {
namespace {

// Empty, or the obstacle's number, a space and its place.
constexpr StringLiteral VerdictAttribute = "adapt-partition";

/// Whether running the instruction once or many times comes to the same.
bool isRepeatable(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return pointsToPrivate(Store->getPointerOperand());
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !Load->isVolatile();
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return !I.mayWriteToMemory() || isa<FenceInst>(I);
  if (const auto *Fill = dyn_cast<MemIntrinsic>(Call))
    return pointsToPrivate(Fill->getRawDest());
  if (const auto *Intr = dyn_cast<IntrinsicInst>(Call);
      Intr && (Intr->isAssumeLikeIntrinsic() ||
               is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                            Intr->getIntrinsicID())))
    return true;
  Role R = roleOf(*Call);
  return isConstruct(R) || Call->onlyReadsMemory() ||
         is_contained({Role::GlobalThreadNum, Role::TeamQuery, Role::Setting,
                       Role::Math, Role::Allocate, Role::Acquire, Role::Release,
                       Role::Flush},
                      R) ||
         (R == Role::Clock && Call->arg_empty()) ||
         (R == Role::Free && pointsToPrivate(Call->getArgOperand(0)));
}

class Proof {
public:
  Proof(Function &F, const FunctionSet &ConstructUsers)
      : F(F), ConstructUsers(ConstructUsers), Z(F), Reduced(F, Z) {}

  std::optional<Obstacle> findObstacle() {
    if (Z.Irregular)
      return Obstacle(ADAPT_TOO_COMPLEX, *Z.Irregular);
    for (auto Check : {&Proof::checkConstruct, &Proof::checkCombiner,
                       &Proof::checkReplicated, &Proof::checkPrivateState})
      for (Instruction &I : instructions(F))
        if (std::optional<Obstacle> Found = (this->*Check)(I))
          return Found;
    return std::nullopt;
  }

private:
  std::optional<Obstacle> checkConstruct(Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      return std::nullopt;
    if (ConstructUsers.contains(visibleCallee(*Call)) && !bodyEnteredBy(*Call))
      return Obstacle(ADAPT_TOO_COMPLEX, I);
    if (roleOf(*Call) == Role::CopyPrivate)
      return Obstacle(ADAPT_CARRIED_STATE, I);
    if (roleOf(*Call) == Role::Masked &&
        !PatternMatch::match(Call->getArgOperand(2), PatternMatch::m_Zero()))
      return Obstacle(ADAPT_TEAM_QUERY, I);
    return std::nullopt;
  }

  std::optional<Obstacle> checkCombiner(Instruction &I) {
    const Zone *Here = Z.of(&I);
    if (!Here || Here->Kind != Zone::Combine || isRepeatable(I))
      return std::nullopt;
    if (auto *Merge = dyn_cast<StoreInst>(&I); Merge && Reduced.prove(*Merge))
      return std::nullopt;
    return Obstacle(ADAPT_ORDERED_REDUCTION, I);
  }

  std::optional<Obstacle> checkReplicated(Instruction &I) {
    // The first thread to get to an error may be the only one.
    if (Z.of(&I) || Z.isDoomed(I.getParent()) || isRepeatable(I))
      return std::nullopt;
    return Obstacle(ADAPT_REPLICATED_EFFECT, I);
  }

  std::optional<Obstacle> checkPrivateState(Instruction &I) {
    if (Reduced.owns(&I))
      return std::nullopt;
    const Instruction *Witness = nullptr;
    if (isLongLived(&I, Z))
      Witness = findCarriedRead(I, Z);
    else if (isa<AllocaInst>(I) && Z.of(&I) && pilesUp(I))
      Witness = &I;
    else if (Z.isShared(I.getParent()))
      Witness = findUseOutside(I, *Z.of(&I));
    else if (auto *Phi = dyn_cast<PHINode>(&I); Phi && tellsWhoWasElected(*Phi))
      Witness = Phi;
    if (!Witness && Z.isCarried(&I) && !startsUndefined(cast<PHINode>(I)))
      Witness = findUseOfOldValue(cast<PHINode>(I));
    if (!Witness)
      return std::nullopt;
    return Obstacle(ADAPT_CARRIED_STATE, *Witness);
  }

  /// Memory from alloca() lasts until the thread leaves the region.
  bool pilesUp(const Instruction &Slot) const {
    return none_of(*Slot.getParent(), [&](const Instruction &I) {
      return PatternMatch::match(
                 &I, PatternMatch::m_Intrinsic<Intrinsic::stacksave>()) &&
             I.comesBefore(&Slot);
    });
  }

  bool tellsWhoWasElected(const PHINode &Phi) const {
    return !Phi.hasConstantValue() && any_of(Phi.blocks(), [&](auto *From) {
      return Z.isShared(From) && Z.of(From)->Kind != Zone::Loop;
    });
  }

  /// A value may leave its construct only to be copied out by `lastprivate`.
  const Instruction *findUseOutside(const Instruction &Made,
                                    const Zone &Home) const {
    SmallVector<const Instruction *> Work{&Made};
    SmallPtrSet<const Instruction *, 8> Seen;
    while (!Work.empty()) {
      const Instruction *Def = Work.pop_back_val();
      for (const User *U : Def->users()) {
        const auto *I = cast<Instruction>(U);
        const Zone *There = Z.of(I);
        if ((There == &Home && Def == &Made) ||
            (There && There->Kind == Zone::Last &&
             There->Construct == Home.Construct))
          continue;
        if (There || !isa<PHINode>(I))
          return I;
        if (Seen.insert(I).second)
          Work.push_back(I);
      }
    }
    return nullptr;
  }

  /// Whether a thread's first iteration finds nothing in the variable, under a
  /// schedule where that makes its later values the sequential ones.
  bool startsUndefined(const PHINode &Phi) const {
    const Loop *L = Z.LI.getLoopFor(Phi.getParent());
    return Z.of(&Phi)->keepsLatestWrite() &&
           all_of(Phi.incoming_values(), [&](const Use &U) {
             return L->contains(Phi.getIncomingBlock(U)) ||
                    isa<UndefValue>(U) ||
                    (Z.isCarried(U) && Z.of(cast<PHINode>(U)) == Z.of(&Phi) &&
                     startsUndefined(*cast<PHINode>(U)));
           });
  }

  /// An instruction that reads the value from before the iteration, or by which
  /// it outlasts the iteration.
  const Instruction *findUseOfOldValue(const PHINode &Start) const {
    const Zone *Home = Z.of(&Start);
    const Loop *L = Z.LI.getLoopFor(Start.getParent());
    bool PerIteration = Home->Drivers.size() == 1 || L != Home->Drivers.front();
    SmallVector<const Instruction *> Work{&Start};
    SmallPtrSet<const Instruction *, 8> Seen;
    while (!Work.empty())
      for (const User *U : Work.pop_back_val()->users()) {
        const auto *I = cast<Instruction>(U);
        if (Z.of(I) != Home)
          continue;
        if (!isa<PHINode>(I) ||
            (PerIteration && I->getParent() == Start.getParent()))
          return I;
        if (!Z.isCarried(I) && Seen.insert(I).second)
          Work.push_back(I);
      }
    return nullptr;
  }

  Function &F;
  const FunctionSet &ConstructUsers;
  Zones Z;
  Reductions Reduced;
};

} // namespace

std::optional<Obstacle> findPartitionObstacle(Function &Body,
                                              const FunctionSet &ConstructUsers,
                                              FunctionAnalysisManager &FAM) {
  AnalysisCopy Copy(Body, ConstructUsers, FAM);
  return Proof(Copy.function(), ConstructUsers).findObstacle();
}

void judgePartition(Function &Body, const FunctionSet &ConstructUsers,
                    FunctionAnalysisManager &FAM) {
  std::optional<Obstacle> Found =
      findPartitionObstacle(Body, ConstructUsers, FAM);
  Body.addFnAttr(VerdictAttribute,
                 Found ? (Twine(Found->Kind) + " " + Found->Place).str() : "");
}

bool wasJudged(const Function &F) { return F.hasFnAttribute(VerdictAttribute); }

std::optional<Obstacle> partitionObstacle(const Function &Body) {
  if (!wasJudged(Body))
    return Obstacle(ADAPT_TOO_COMPLEX, "");
  StringRef Verdict = Body.getFnAttribute(VerdictAttribute).getValueAsString();
  if (Verdict.empty())
    return std::nullopt;
  unsigned Kind = 0;
  if (Verdict.consumeInteger(10, Kind) || Kind >= ADAPT_CONSTRUCT)
    Kind = ADAPT_TOO_COMPLEX;
  return Obstacle(adapt_effect(Kind), Verdict.ltrim());
}

} // namespace adapt

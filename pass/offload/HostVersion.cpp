#include "pass/offload/HostVersion.h"

#include "pass/offload/Digest.h"
#include "pass/offload/PlainCopy.h"
#include "pass/omp/KnownCalls.h"
#include "pass/omp/Lowering.h"
#include "pass/omp/Partition.h"
#include "pass/omp/Regions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace adapt {
namespace {

SmallVector<CallBase *> callsIn(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  return Calls;
}

Function *copyOf(Function &F, StringRef Suffix) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + Suffix);
  Copy->setVisibility(GlobalValue::DefaultVisibility);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  return Copy;
}

bool provesPartition(Function &Body, const FunctionSet &ConstructUsers,
                     FunctionAnalysisManager &FAM) {
  return none_of(callsIn(Body),
                 [](CallBase *Call) {
                   Role R = roleOf(*Call);
                   return (R == Role::StaticInit || R == Role::DispatchInit) &&
                          scheduleOf(*Call) == Schedule::Foreign;
                 }) &&
         !findPartitionObstacle(Body, ConstructUsers, FAM);
}

bool setsTeamCount(const CallBase *Call) {
  return Call->getCalledOperand()->getName().starts_with(
      "__kmpc_push_num_teams");
}

/// A team is judged like a thread. Its regions, which are judged too, count as
/// part of one iteration: their loops must not be taken for the team's own.
bool teamsIgnorePartition(Function &Kernel, Function &Body,
                          const FunctionSet &ConstructUsers,
                          FunctionAnalysisManager &FAM) {
  Function *Copy = copyOf(Body, ".judged");
  shareAmongThreads(*Copy);
  // With both, a program knows which iterations follow each other in a team.
  bool KnowsOrder = any_of(callsIn(Kernel), setsTeamCount) &&
                    any_of(callsIn(*Copy), [](CallBase *Call) {
                      return roleOf(*Call) == Role::StaticInit &&
                             scheduleOf(*Call) == Schedule::RoundRobin;
                    });
  SmallVector<std::pair<CallBase *, Function *>> Regions;
  for (CallBase *Call : callsIn(*Copy))
    if (Function *Region = bodyEnteredBy(*Call))
      Regions.emplace_back(Call, Region);
  for (auto [Call, Region] : Regions) {
    IRBuilder<> B(Call);
    for (Use &Capture : Call->args())
      if (Capture->getType()->isIntegerTy() && !isa<Constant>(Capture))
        Capture.set(createOpaque(B, Capture));
    inlineAlone(*Call, *Region, FAM);
  }
  for (CallBase *Call : callsIn(*Copy))
    if (is_contained({Role::PushNumThreads, Role::PushProcBind,
                      Role::BeginSerialized, Role::EndSerialized},
                     roleOf(*Call)))
      Call->eraseFromParent();
  bool Proved = !KnowsOrder && provesPartition(*Copy, ConstructUsers, FAM);
  eraseCopy(*Copy, FAM);
  return Proved;
}

} // namespace

bool ignoresPartition(Function &Kernel, FunctionAnalysisManager &FAM) {
  SetVector<Function *> Reached = reachedFrom(Kernel);
  SmallPtrSet<const Function *, 8> Bodies;
  // Constructs in callees are refused below.
  FunctionSet ConstructUsers;
  for (Function *F : Reached)
    for (CallBase *Call : callsIn(*F)) {
      if (Function *Teams = teamsBodyOf(*Call)) {
        Bodies.insert(Teams);
        if (F != &Kernel ||
            !teamsIgnorePartition(Kernel, *Teams, ConstructUsers, FAM))
          return false;
      } else if (Function *Region = bodyEnteredBy(*Call);
                 Region && Bodies.insert(Region).second &&
                 !provesPartition(*Region, ConstructUsers, FAM)) {
        return false;
      }
    }
  // On the host, a construct outside a region would bind to the caller's team.
  return all_of(Reached, [&](Function *F) {
    return Bodies.contains(F) || none_of(callsIn(*F), [](CallBase *Call) {
             return isConstruct(roleOf(*Call));
           });
  });
}

Function *createHostVersion(Function &Kernel) {
  Function *Host = copyOf(Kernel, ".host");
  bool MayBeOneTeam = false;
  for (CallBase *Call : callsIn(*Host)) {
    Function *Teams = teamsBodyOf(*Call);
    if (!Teams) {
      if (setsTeamCount(Call)) {
        // One team makes a loop with dependences correct.
        auto *Count = dyn_cast<ConstantInt>(Call->getArgOperand(2));
        MayBeOneTeam |= !Count || Count->isOne();
        Call->eraseFromParent();
      }
      continue;
    }
    Function *Team = copyOf(*Teams, ".team");
    shareAmongThreads(*Team);
    if (MayBeOneTeam || any_of(callsIn(*Team), [](CallBase *Inner) {
          return bodyEnteredBy(*Inner);
        })) {
      lowerConstructs(*Team, /*HideConstants=*/false);
      callAlone(*Call, *Team);
    } else {
      Call->setCalledFunction(Host->getParent()->getOrInsertFunction(
          "__kmpc_fork_call", Call->getFunctionType()));
      Call->setArgOperand(2, Team);
    }
  }
  return Host;
}

} // namespace adapt

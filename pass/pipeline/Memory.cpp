#include "pass/pipeline/Memory.h"

#include "cost-model/loop/kernel.h"

#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace adapt {
namespace {

/// No kernel reorders iterations that are further apart.
constexpr unsigned Horizon = ADAPT_MOST_STAGES + ADAPT_MOST_UNROLL;

/// Each iteration that a value is kept for takes a register.
constexpr unsigned MostForwardedFromStore = 8, MostForwardedFromLoad = 2;

bool sameGroup(const Access &A, const Access &B) {
  return A.Group && A.Group == B.Group;
}

/// Accesses are stored in program order.
unsigned leastDistance(const Access &From, const Access &To) {
  return &From >= &To;
}

/// Orders the ties into one access, or those out of one, by how far they reach.
std::pair<unsigned, ptrdiff_t> reach(const Tie &T) {
  return {T.Distance, T.To - T.From};
}

void keepNearer(std::optional<Tie> &Best, const Tie &Other) {
  if (!Best || reach(Other) < reach(*Best))
    Best = Other;
}

} // namespace

Memory::Memory(const Body &Loop, AAResults &AA) : Loop(Loop) {
  BatchAAResults Batch(AA);
  Batch.enableCrossIterationMode();
  auto Anywhere = [](const Access &A) {
    return MemoryLocation::getBeforeOrAfter(
        getLoadStorePointerOperand(A.Source), A.Copy->getAAMetadata());
  };
  for (const Access &Store : Loop.Accesses)
    for (const Access &Load : Loop.Accesses)
      if (Store.isStore() && !Load.isStore() && !sameGroup(Store, Load) &&
          Batch.alias(Anywhere(Store), Anywhere(Load)) != AliasResult::NoAlias)
        MayAlias.insert({&Store, &Load});
}

std::optional<Tie> Memory::nearest(const Access &From, const Access &To,
                                   Doubt Unknown) const {
  unsigned Distance = leastDistance(From, To);
  Tie Possible = {&From, &To, Distance, false};
  if (!sameGroup(From, To))
    return MayAlias.contains(From.isStore() ? std::pair(&From, &To)
                                            : std::pair(&To, &From))
               ? std::optional(Possible)
               : std::nullopt;
  if (Loop.Groups[From.group()].Stride && Unknown == Doubt::KeepOrder)
    return Possible;
  for (int64_t Step = Loop.Groups[From.group()].Step; Distance <= Horizon;
       ++Distance) {
    int64_t Apart = To.Offset + Distance * Step - From.Offset;
    if (-To.Size < Apart && Apart < From.Size)
      return Tie{&From, &To, Distance, true};
  }
  return std::nullopt;
}

/// The latest access to exactly the load's bytes.
std::optional<Tie> Memory::sourceOf(const Access &Load, Reuse From) const {
  Type *Ty = Load.Source->getType();
  std::optional<Tie> Best;
  if (From == Reuse::None || !Loop.Streamed.contains(Load.Copy) ||
      !Loop.SE.getDataLayout().typeSizeEqualsStoreSize(Ty))
    return Best;
  int64_t Step = Loop.Groups[Load.group()].Step;
  // A load extends a narrow integer for free; a phi does not.
  bool Narrow = Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 32;
  for (const Access &Source : Loop.Accesses) {
    if (!sameGroup(Source, Load) || getLoadStoreType(Source.Source) != Ty)
      continue;
    unsigned Most = Source.isStore() ? MostForwardedFromStore
                    : From == Reuse::Loads && Step && !Narrow
                        ? MostForwardedFromLoad
                        : 0;
    for (unsigned Distance = leastDistance(Source, Load); Distance <= Most;
         ++Distance)
      if (Load.Offset + Distance * Step == Source.Offset)
        keepNearer(Best, {&Source, &Load, Distance, true});
  }
  return Best;
}

MemoryPlan Memory::plan(Reuse From, Doubt Unknown) const {
  MemoryPlan Plan;
  auto Stores = make_filter_range(Loop.Accesses, std::mem_fn(&Access::isStore));
  SmallVector<const Access *> Ring(make_pointer_range(Stores));
  for (size_t I = 0; Ring.size() > 1 && I < Ring.size(); ++I) {
    const Access *Previous = Ring[(I + Ring.size() - 1) % Ring.size()];
    Plan.Order.push_back(
        {Previous, Ring[I], leastDistance(*Previous, *Ring[I]), true});
  }
  for (const Access &Load : Loop.Accesses) {
    if (Load.isStore())
      continue;
    std::optional<Tie> Before, After;
    for (const Access &Store : Stores) {
      if (Unknown == Doubt::Check && sameGroup(Store, Load) &&
          Loop.Groups[Load.group()].Stride) {
        Plan.Checks.insert({Load.group(), Load.group()});
        Plan.Class = DependenceClass::Unknown;
      }
      if (auto Later = nearest(Load, Store, Unknown))
        keepNearer(After, *Later);
      std::optional<Tie> Earlier = nearest(Store, Load, Unknown);
      if (!Earlier)
        continue;
      Plan.Class =
          std::max(Plan.Class, Earlier->Certain ? DependenceClass::Recurrence
                                                : DependenceClass::Unknown);
      if (!Earlier->Certain && Unknown == Doubt::Check && Store.Group &&
          Load.Group &&
          getLoadStoreAddressSpace(Store.Source) ==
              getLoadStoreAddressSpace(Load.Source))
        Plan.Checks.insert({Store.group(), Load.group()});
      else
        keepNearer(Before, *Earlier);
    }
    if (auto Source = sourceOf(Load, From);
        Source && (!Before || reach(*Source) <= reach(*Before))) {
      Plan.Forwarded.push_back(*Source);
      continue;
    }
    for (const std::optional<Tie> &Kept : {Before, After})
      if (Kept)
        Plan.Order.push_back(*Kept);
  }
  return Plan;
}

std::pair<int64_t, int64_t> Memory::harmfulDistances(const Body &Loop,
                                                     OverlapCheck Check,
                                                     unsigned Window) {
  int64_t Step = Loop.Groups[Check.first].Step;
  int64_t Low = INT64_MAX, High = INT64_MIN;
  for (const Access &Store : Loop.Accesses)
    for (const Access &Load : Loop.Accesses) {
      if (!Store.isStore() || Store.Group != Check.first || Load.isStore() ||
          Load.Group != Check.second)
        continue;
      for (unsigned Distance : {leastDistance(Store, Load), Window}) {
        int64_t Same = Load.Offset + Distance * Step - Store.Offset;
        Low = std::min(Low, Same - Store.Size + 1);
        High = std::max(High, Same + Load.Size - 1);
      }
    }
  return {Low, High};
}

} // namespace adapt

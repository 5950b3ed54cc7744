#include "pass/pipeline/Planner.h"

#include "pass/pipeline/Original.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostChecks = 12;

adapt_method methodOf(Method Wanted) {
  switch (Wanted) {
  case Method::ESL:
    return ADAPT_ESL;
  case Method::SEL:
    return ADAPT_SEL;
  case Method::Modulo:
    return ADAPT_MODULO;
  default:
    return ADAPT_UNROLL;
  }
}

uint32_t likelyTrips(const Body &Loop) {
  constexpr unsigned Few = 64;
  if (unsigned Known = Loop.SE.getSmallConstantTripCount(&Loop.L))
    return Known;
  if (auto Profiled = getLoopEstimatedTripCount(&Loop.L))
    return std::max(*Profiled, 1U);
  unsigned Most = Loop.SE.getSmallConstantMaxTripCount(&Loop.L);
  return Most <= Few ? Most : 0;
}

adapt_loop_facts factsOf(const Body &Loop, const PipelineOptions &Options) {
  adapt_loop_facts Facts{};
  Facts.forced = Options.Wanted != Method::Auto;
  Facts.method = methodOf(Options.Wanted);
  Facts.trips = likelyTrips(Loop);
  Facts.interval = std::clamp(
      getIntLoopAttribute(&Loop.L, "llvm.loop.pipeline.initiationinterval"), 0,
      int(ADAPT_MOST_INTERVAL));
  Facts.least_unroll = Options.Wanted == Method::Unroll ? 2 : 1;
  Facts.most_unroll = std::max<unsigned>(Loop.MostUnroll, Facts.least_unroll);
  if (Options.Unroll)
    Facts.least_unroll = Facts.most_unroll = Options.Unroll;
  // Also what remains of a pragma whose count LLVM has carried out.
  if (hasUnrollTransformation(&Loop.L) & TM_Disable)
    Facts.least_unroll = Facts.most_unroll = 1;
  return Facts;
}

unsigned farthest(const MemoryPlan &Plan) {
  unsigned Distance = 0;
  for (const Tie &T : Plan.Forwarded)
    Distance = std::max(Distance, T.Distance);
  return Distance;
}

/// Entering and leaving the pipeline, in cycles of a narrow core.
unsigned setupOf(const Graph &G) {
  unsigned Cycles = 12 + G.Loop.Groups.size() + G.Loop.Inputs.size();
  for (auto [Stores, Loads] : G.Memory.Checks)
    Cycles += G.Loop.Groups[Stores].Step == G.Loop.Groups[Loads].Step ? 3 : 7;
  for (const Tie &T : G.Memory.Forwarded)
    Cycles += T.Distance;
  return Cycles;
}

} // namespace

Decision planLoop(const Body &Loop, const Nodes &Parts, const Memory &Accesses,
                  const PipelineOptions &Options, bool InOrder) {
  adapt_loop_facts Facts = factsOf(Loop, Options);
  bool Scheduled = InOrder || Facts.forced;
  auto See = [&](MemoryPlan Plan) {
    return std::make_unique<Graph>(Loop, Parts, std::move(Plan), !Scheduled);
  };
  Decision Best;
  Best.Scheduled = Scheduled;
  Best.Chosen = See(Accesses.plan(Reuse::None, Doubt::KeepOrder));
  Best.Plan.verdict = ADAPT_TOO_LARGE;
  if (Best.Chosen->Plain.overflowed)
    return Best;
  std::unique_ptr<adapt_graph> Fine;
  if (Parts.Selected.FromBackEnd)
    Fine = originalGraph(Loop, Parts, Best.Chosen->Memory);
  const adapt_graph *Before =
      Fine && !Fine->overflowed && Fine->ops ? &*Fine : &Best.Chosen->Plain;
  if (Scheduled)
    adapt_time_original(Before, &Facts);
  else
    Facts.original = Facts.original_at_best = adapt_bound_pace(Before);
  Best.Original = Facts.original;

  // E-S-L keeps the order of all accesses.
  MemoryPlan Checked = Accesses.plan(Reuse::Stores, Doubt::Check);
  Doubt Unknown =
      Checked.Checks.size() <= MostChecks && Options.Wanted != Method::ESL
          ? Doubt::Check
          : Doubt::KeepOrder;
  std::optional<size_t> Forwarded;
  for (Reuse From : {Reuse::Loads, Reuse::Stores, Reuse::None}) {
    MemoryPlan Plan = Accesses.plan(From, Unknown);
    if (Plan.Forwarded.size() == Forwarded ||
        (From == Reuse::Loads && !InOrder))
      continue;
    Forwarded = Plan.Forwarded.size();
    std::unique_ptr<Graph> G = See(std::move(Plan));
    if (G->Plain.overflowed)
      continue;
    Facts.setup_cycles = setupOf(*G);
    (Scheduled ? adapt_plan_in_order
               : adapt_plan_out_of_order)(&G->Plain, Facts, &Best.Plan);
    // The source must reach each load that is done before the loop.
    Best.Plan.least_trips =
        std::max(Best.Plan.least_trips, farthest(G->Memory));
    Best.Chosen = std::move(G);
    if (Best.Plan.verdict != ADAPT_NO_REGISTERS &&
        Best.Plan.verdict != ADAPT_NOT_LEGAL)
      break;
  }
  return Best;
}

} // namespace adapt

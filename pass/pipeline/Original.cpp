#include "pass/pipeline/Original.h"

using namespace llvm;

namespace adapt {
namespace {

using Pair = std::pair<const Instruction *, const Instruction *>;

/// Neighbours in memory that one instruction loads or stores, in program order.
SmallVector<Pair> findPairs(const Body &Loop, const Selection &Selected) {
  SmallVector<Pair> Pairs;
  DenseSet<const Access *> Paired;
  for (const Access &Low : Loop.Accesses)
    for (const Access &High : Loop.Accesses)
      if ((Low.isStore() ? Selected.PairsStores : Selected.PairsLoads) &&
          Low.Stream && Low.Stream == High.Stream &&
          Low.isStore() == High.isStore() && Low.Size >= 4 &&
          Low.Size == High.Size && Low.Offset + Low.Size == High.Offset &&
          !Paired.contains(&Low) && Paired.insert(&High).second) {
        Paired.insert(&Low);
        Pairs.push_back(
            {std::min(&Low, &High)->Copy, std::max(&Low, &High)->Copy});
      }
  return Pairs;
}

} // namespace

std::unique_ptr<adapt_graph> originalGraph(const Body &Loop, const Nodes &Parts,
                                           const MemoryPlan &Ties) {
  const Selection &Selected = Parts.Selected;
  auto Plain = std::make_unique<adapt_graph>();
  Plain->core = Selected.Core;
  DenseMap<unsigned, unsigned> OpOfNode;
  for (const MachineOp &Op : Selected.Ops)
    OpOfNode[Parts.IndexOf.at(Op.Owner)] = adapt_add_op(Plain.get(), Op.Cost);
  // The back end may have merged or moved an access.
  auto Order = [&](const Instruction *First, const Instruction *Second,
                   unsigned Distance) {
    auto From = OpOfNode.find(Parts.IndexOf.at(First));
    auto To = OpOfNode.find(Parts.IndexOf.at(Second));
    if (From == OpOfNode.end() || To == OpOfNode.end() ||
        To->second >= Plain->ops ||
        From->second >= (Distance ? Plain->ops : To->second))
      return false;
    adapt_add_dependence(Plain.get(), From->second, To->second, 0, Distance,
                         false);
    return true;
  };
  for (auto [First, Second] : findPairs(Loop, Selected))
    if (Order(First, Second, 0)) {
      adapt_op &Free = Plain->op[OpOfNode.at(
          Parts.IndexOf.at(isa<StoreInst>(First) ? First : Second))];
      Free.slots = Free.uses = 0;
    }
  for (auto [Index, Op] :
       enumerate(ArrayRef(Selected.Ops).take_front(Plain->ops)))
    for (MachineOp::Read From : Op.Reads)
      if (From.Op < Plain->ops)
        adapt_add_dependence(Plain.get(), From.Op, Index, From.Latency,
                             From.Distance, true);
  // Its stores need not keep their order.
  for (const Tie &T : Ties.Order)
    if (T.From->isStore() != T.To->isStore())
      Order(T.From->Copy, T.To->Copy, T.Distance);
  // One index can serve all streams.
  addCounterAndBranch(*Plain, Selected);
  return Plain;
}

} // namespace adapt

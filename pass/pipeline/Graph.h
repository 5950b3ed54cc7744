// One way to see a Body as the plain graph that cost-model/loop schedules: with
// some of its loads forwarded, and some of its dependences checked away.
#ifndef ADAPT_PASS_PIPELINE_GRAPH_H
#define ADAPT_PASS_PIPELINE_GRAPH_H

#include "pass/pipeline/Memory.h"
#include "pass/pipeline/Nodes.h"

namespace adapt {

/// A value of the body that is only another one, `Distance` iterations earlier.
struct Link {
  llvm::Value *Source;
  unsigned Distance;
};

class Graph {
public:
  /// A core that `Speculates` runs loads early unless they really have to wait.
  Graph(const Body &Loop, const Nodes &Parts, MemoryPlan Plan, bool Speculates);

  const Body &Loop;
  MemoryPlan Memory;
  /// For phis, forwarded loads, and moves that are not needed.
  llvm::DenseMap<const llvm::Value *, Link> Links;
  /// By operation of `Plain`. The controls after them update each of `Moving`,
  /// then the counter.
  llvm::SmallVector<const Node *, 0> NodeOf;
  llvm::SmallVector<unsigned> Moving; // streams
  adapt_graph Plain{};

  bool isLinked(const llvm::Value *V) const { return Links.contains(V); }

private:
  /// A node's operand, followed through all links.
  struct Operand {
    llvm::Value *Given;
    unsigned From, To, Distance; // nodes
  };

  std::optional<Operand> resolve(llvm::Value *Given, unsigned To) const;
  llvm::SmallVector<Operand, 0> findOperands() const;
  llvm::SmallVector<Operand> dropMoves();
  void addOps();
  void addValues(llvm::ArrayRef<Operand> Overwritten);
  void addControls();

  const Nodes &Parts;
  llvm::SmallVector<unsigned, 0> OpOf; // by node
};

} // namespace adapt

#endif

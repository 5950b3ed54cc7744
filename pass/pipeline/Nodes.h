// Divides a Body into the nodes that are scheduled. Instructions that the back
// end selects as one have to stay in one node, or it could no longer do so.
#ifndef ADAPT_PASS_PIPELINE_NODES_H
#define ADAPT_PASS_PIPELINE_NODES_H

#include "pass/Versions.h"
#include "pass/pipeline/Body.h"
#include "pass/pipeline/Selection.h"

namespace adapt {

struct Node {
  llvm::SmallVector<llvm::Instruction *, 2> Parts; // in program order
  adapt_op Cost{};
  /// A move that protects its operand from the next node, which overwrites it.
  /// The back end would put it right before that node, which then stalls.
  bool IsMove = false;
};

class Nodes {
public:
  /// Copies the instructions that are folded into several nodes, and adds the
  /// moves.
  Nodes(Body &Loop, const Selection &Selected,
        const llvm::TargetTransformInfo &TTI);

  /// Cycles from the issue of one node to that of another which reads it.
  unsigned latency(unsigned From, unsigned To) const {
    return lookupOr(Latencies, {From, To}, All[From].Cost.last_write);
  }

  const Selection &Selected;
  std::vector<Node> All; // in program order
  llvm::DenseMap<const llvm::Value *, unsigned> IndexOf;
  /// By register file: what has to stay free for use inside a node.
  std::array<unsigned, ADAPT_FILES> Temporaries{};

private:
  void addMoves(Body &Loop);
  llvm::Instruction *producerToJoin(const Body &Loop,
                                    llvm::Instruction &I) const;
  void joinConsumers(Body &Loop, llvm::Instruction &I);
  void addCosts();
  void markPerishable(const Body &Loop, const llvm::TargetTransformInfo &TTI);

  llvm::DenseSet<const llvm::Instruction *> Owners, Moves;
  /// For each instruction that joins another's node, that other.
  llvm::DenseMap<llvm::Instruction *, llvm::Instruction *> Joins;
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Latencies;
};

} // namespace adapt

#endif

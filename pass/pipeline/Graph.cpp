#include "pass/pipeline/Graph.h"

using namespace llvm;

namespace adapt {

Graph::Graph(const Body &Loop, const Nodes &Parts, MemoryPlan Plan,
             bool Speculates)
    : Loop(Loop), Memory(std::move(Plan)), Parts(Parts) {
  for (PHINode &Phi : Loop.block().phis())
    Links[&Phi] = {Phi.getIncomingValue(1), 1};
  for (const Tie &T : Memory.Forwarded)
    Links[T.To->Copy] = {T.From->isStore() ? T.From->Copy->getOperand(0)
                                           : T.From->Copy,
                         T.Distance};
  SmallVector<Operand> Overwritten = dropMoves();
  Plain.core = Parts.Selected.Core;
  addOps();
  if (Plain.overflowed)
    return;
  addValues(Overwritten);
  for (const Tie &T : Memory.Order) {
    unsigned From = OpOf[Parts.IndexOf.at(T.From->Copy)];
    unsigned To = OpOf[Parts.IndexOf.at(T.To->Copy)];
    if (From != To && (T.Certain || !Speculates))
      adapt_add_dependence(&Plain, From, To, 0, T.Distance, false);
  }
  addControls();
}

std::optional<Graph::Operand> Graph::resolve(Value *Given, unsigned To) const {
  Value *Source = Given;
  unsigned Distance = 0;
  // Phis that only swap their values lead to no node.
  for (unsigned Left = Links.size(); Left && isLinked(Source); --Left) {
    Distance += Links.at(Source).Distance;
    Source = Links.at(Source).Source;
  }
  if (!Loop.defines(Source) || isLinked(Source))
    return std::nullopt;
  unsigned From = Parts.IndexOf.at(Source);
  if (From == To && !Distance)
    return std::nullopt;
  return Operand{Given, From, To, Distance};
}

SmallVector<Graph::Operand, 0> Graph::findOperands() const {
  SmallVector<Operand, 0> Found;
  for (auto [Index, N] : enumerate(Parts.All)) {
    size_t First = Found.size();
    for (Instruction *Part : N.Parts)
      for (Value *Given : Part->operand_values())
        if (auto Read = isLinked(Part) ? std::nullopt : resolve(Given, Index);
            Read &&
            none_of(drop_begin(Found, First), [&](const Operand &Other) {
              return Other.From == Read->From &&
                     Other.Distance == Read->Distance;
            }))
          Found.push_back(*Read);
  }
  return Found;
}

/// The last reader of a value may overwrite it. Returns those readings.
SmallVector<Graph::Operand> Graph::dropMoves() {
  DenseMap<unsigned, Operand> Last;
  for (const Operand &Read : findOperands())
    if (auto [At, Fresh] = Last.try_emplace(Read.From, Read);
        !Fresh && Read.Distance >= At->second.Distance)
      At->second = Read;
  SmallVector<Operand> Overwritten;
  for (auto [Index, N] : enumerate(Parts.All)) {
    if (!N.IsMove)
      continue;
    Instruction *Move = N.Parts.front();
    auto Read = resolve(Move->getOperand(0), Index);
    // The node that overwrites may read the value in another place too.
    unsigned User = Parts.IndexOf.at(Move->user_back());
    if (!Read || Last.at(Read->From).Distance != Read->Distance ||
        Last.at(Read->From).To > User)
      continue;
    Links[Move] = {Move->getOperand(0), 0};
    Read->To = User;
    Overwritten.push_back(*Read);
  }
  return Overwritten;
}

void Graph::addOps() {
  for (const Node &N : Parts.All) {
    OpOf.push_back(Plain.ops);
    auto Kept =
        make_filter_range(N.Parts, [&](Value *V) { return !isLinked(V); });
    if (Kept.empty())
      continue;
    adapt_op Op = N.Cost;
    // What is left of a forwarded load extends its value.
    if (isLinked(N.Parts.front()) && all_of(Kept, IsaPred<CastInst>))
      Op = Parts.Selected.Addition;
    Op.role = any_of(Kept, IsaPred<StoreInst>)  ? ADAPT_STORE
              : any_of(Kept, IsaPred<LoadInst>) ? ADAPT_LOAD
                                                : ADAPT_EXECUTE;
    adapt_add_op(&Plain, Op);
    NodeOf.push_back(&N);
  }
}

void Graph::addValues(ArrayRef<Operand> Overwritten) {
  SmallVector<Operand, 0> Reads = findOperands();
  for (const Operand &Read : Reads) {
    unsigned From = OpOf[Read.From], To = OpOf[Read.To];
    // A node that costs nothing passes a register on.
    if (adapt_op &Op = Plain.op[To]; !Op.slots && Op.role == ADAPT_EXECUTE) {
      Op.file = Plain.op[From].file;
      Op.registers = Plain.op[From].registers;
    }
    adapt_add_dependence(&Plain, From, To, Parts.latency(Read.From, Read.To),
                         Read.Distance, true);
  }
  for (const Operand &Lost : Overwritten)
    for (const Operand &Read : Reads)
      if (Read.From == Lost.From && Read.To != Lost.To)
        adapt_add_dependence(&Plain, OpOf[Read.To], OpOf[Lost.To], 0,
                             Lost.Distance - Read.Distance, false);
  for (unsigned Index = Parts.All.size(); Index--;) {
    const Node &N = Parts.All[Index];
    if (N.IsMove && !isLinked(N.Parts.front()))
      Plain.op[OpOf[Index]].heir =
          Plain.op[OpOf[Parts.IndexOf.at(N.Parts.front()->user_back())]].heir;
    for (const Operand &Lost : Overwritten)
      if (Lost.From == Index && !Lost.Distance)
        Plain.op[OpOf[Index]].heir = Plain.op[OpOf[Lost.To]].heir;
  }
}

void Graph::addControls() {
  adapt_op Update = asControl(Parts.Selected.Addition);
  int Pointers = 0;
  for (auto [Index, S] : enumerate(Loop.Streams)) {
    SmallVector<unsigned> Users;
    for (const Access &A : Loop.Accesses)
      if (A.Stream == Index && !isLinked(A.Copy))
        Users.push_back(OpOf[Parts.IndexOf.at(A.Address->getUser())]);
    Pointers += !Users.empty();
    if (Users.empty() || !Loop.Groups[S.Group].Step)
      continue;
    Moving.push_back(Index);
    unsigned Op = adapt_add_op(&Plain, Update);
    for (unsigned User : Users) {
      adapt_add_dependence(&Plain, User, Op, 0, 0, false);
      adapt_add_dependence(&Plain, Op, User, Update.last_write, 1, false);
    }
  }
  addCounterAndBranch(Plain, Parts.Selected);
  for (auto [File, Inside] : enumerate(Parts.Temporaries)) {
    int Taken = Inside + (File == IntegerFile ? Pointers + 1 : 0);
    // The register allocator does not find the tightest fit.
    Plain.core.registers[File] =
        std::max(Plain.core.registers[File] - Taken - 1, 0);
    // Bounds and bases live on for the loops that take the last iterations.
    Taken += File == IntegerFile ? Loop.Groups.size() + 3 : 1;
    Plain.core.scratch[File] = std::max(Plain.core.scratch[File] - Taken, 0);
  }
}

} // namespace adapt

// How a Body's loads and stores get their addresses.
#include "pass/pipeline/Body.h"

#include "cost-model/loop/kernel.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace adapt {
namespace {

/// Small enough that sums over a kernel's iterations fit any pointer.
std::optional<int64_t> smallConstant(const SCEV *Expression) {
  constexpr unsigned MostBits = 24;
  const auto *Known = dyn_cast<SCEVConstant>(Expression);
  if (!Known || !Known->getAPInt().isSignedIntN(MostBits))
    return std::nullopt;
  return Known->getAPInt().getSExtValue();
}

/// Such an access takes no offset.
bool isInterleaved(const Access &A) {
  return !fitsOneRegister(getLoadStoreType(A.Source)) && isShuffled(*A.Source);
}

} // namespace

/// LLVM's unroller has put this many strides, at most, into one step.
constexpr int64_t MostStrides = 8;

bool Body::join(Access &A, Progression Address, Group &G) const {
  if (G.Start->getType() != Address.Start->getType() ||
      SE.getPointerBase(G.Start) != SE.getPointerBase(Address.Start))
    return false;
  const SCEV *Apart = SE.getMinusSCEV(Address.Start, G.Start);
  auto Times = [&](int64_t N, const SCEV *Stride) {
    return SE.getMulExpr(SE.getConstant(Stride->getType(), N), Stride);
  };
  int64_t Strides = G.Stride ? G.Step / Group::NominalStride : 1;
  if (G.Stride ? Times(Strides, G.Stride) != Address.Step
               : smallConstant(Address.Step) != G.Step)
    return false;
  for (int64_t Nth = 0; Nth < Strides; ++Nth)
    if (auto Bytes = smallConstant(
            Nth ? SE.getMinusSCEV(Apart, Times(Nth, G.Stride)) : Apart)) {
      A.Offset = Nth * Group::NominalStride + *Bytes;
      G.LastStride = std::max(G.LastStride, Nth);
      G.Low = std::min(G.Low, *Bytes);
      G.High = std::max(G.High, *Bytes + A.Size);
      return true;
    }
  return false;
}

Group Body::startGroup(const Access &First, Progression Address) const {
  if (auto Step = smallConstant(Address.Step))
    return {Address.Start, nullptr, *Step, 0, First.Size};
  for (const Access &Other : Accesses) {
    auto Next = progressionOf(getLoadStorePointerOperand(Other.Source));
    if (!Next || Next->Step != Address.Step ||
        SE.getPointerBase(Next->Start) != SE.getPointerBase(Address.Start))
      continue;
    const SCEV *Stride = SE.getMinusSCEV(Next->Start, Address.Start);
    for (int64_t Strides = 2; Strides <= MostStrides; Strides *= 2)
      if (SE.getMulExpr(SE.getConstant(Stride->getType(), Strides), Stride) ==
          Address.Step)
        return {Address.Start, Stride, Strides * Group::NominalStride, 0,
                First.Size};
  }
  return {Address.Start, Address.Step, Group::NominalStride, 0, First.Size};
}

void Body::formGroups() {
  for (Access &A : Accesses) {
    auto Address = progressionOf(getLoadStorePointerOperand(A.Source));
    if (!Address || A.Size > Group::NominalStride / 4)
      continue;
    A.Group = find_if(Groups, [&](Group &G) { return join(A, *Address, G); }) -
              Groups.begin();
    if (A.Group == Groups.size())
      Groups.push_back(startGroup(A, *Address));
  }
}

void Body::formStreams(const TargetTransformInfo &TTI) {
  SmallVector<Access *> Ascending(make_pointer_range(Accesses));
  sort(Ascending, [](const Access *A, const Access *B) {
    return std::pair(A->Group, A->Offset) < std::pair(B->Group, B->Offset);
  });
  MostUnroll = ADAPT_MOST_UNROLL;
  int64_t Base = 0;
  for (Access *A : Ascending) {
    if (!A->Group || Groups[*A->Group].Stride)
      continue;
    const Group &G = Groups[*A->Group];
    // A stream's accesses may be an iteration apart in a pass that is not
    // unrolled.
    auto Reaches = [&](int64_t From, unsigned Unroll) {
      int64_t Offset = A->Offset - From + Unroll * std::abs(G.Step) + A->Size;
      if (isInterleaved(*A))
        return TTI.isLegalAddImmediate(Offset);
      return TTI.isLegalAddressingMode(getLoadStoreType(A->Source), nullptr,
                                       Offset, true, 0,
                                       getLoadStoreAddressSpace(A->Source));
    };
    if (Streams.empty() || Streams.back().Group != *A->Group ||
        !Reaches(Base, 1)) {
      if (!Reaches(A->Offset, 1))
        continue;
      Base = A->Offset;
      Streams.push_back({*A->Group, standIn(G.Start->getType())});
    }
    while (!Reaches(Base, MostUnroll))
      MostUnroll /= 2;
    A->Stream = Streams.size() - 1;
    A->Address = &A->Copy->getOperandUse(A->isStore());
    A->Address->set(Streams.back().Pointer);
    if (isInterleaved(*A)) {
      auto *Sum =
          new FreezeInst(Streams.back().Pointer, "", A->Copy->getIterator());
      Sum->setDebugLoc(A->Copy->getDebugLoc());
      A->Address->set(Sum);
      A->Address = &Sum->getOperandUse(0);
    }
    Streamed[A->Address->getUser()] = A;
  }
}

/// In an unrolled loop the distances repeat, so a chain takes one register for
/// the pointer and one for the stride.
void Body::formChain(ArrayRef<Access *> Members) {
  auto AddressOf = [&](const Access *A) {
    return progressionOf(getLoadStorePointerOperand(A->Source)).value();
  };
  Progression First = AddressOf(Members.front());
  PHINode *Carried = PHINode::Create(First.Start->getType(), 2);
  Carried->insertInto(Block.get(), Block->begin());
  Carried->addIncoming(input(First.Start), L.getLoopPredecessor());
  Value *Pointer = Carried;
  const SCEV *Reached = First.Start;
  IRBuilder<> B(SE.getContext());
  for (Access *A : Members) {
    constexpr int64_t Near = 64;
    B.SetInsertPoint(Block.get(), A->Copy->getIterator());
    B.SetCurrentDebugLocation(A->Copy->getDebugLoc());
    const SCEV *Start = AddressOf(A).Start;
    const SCEV *Distance = SE.getMinusSCEV(Start, Reached);
    Value *Address =
        Distance->isZero() ? Pointer : B.CreatePtrAdd(Pointer, input(Distance));
    A->Copy->setOperand(A->isStore(), Address);
    if (std::abs(smallConstant(Distance).value_or(Near)) >= Near) {
      Pointer = Address;
      Reached = Start;
    }
  }
  B.SetInsertPoint(Block.get());
  const SCEV *Rest =
      SE.getMinusSCEV(SE.getAddExpr(First.Start, First.Step), Reached);
  Carried->addIncoming(B.CreatePtrAdd(Pointer, input(Rest)), L.getHeader());
}

void Body::formChains() {
  MapVector<std::pair<const SCEV *, const SCEV *>, SmallVector<Access *>>
      Chains;
  for (Access &A : Accesses)
    if (auto Address = progressionOf(getLoadStorePointerOperand(A.Source));
        Address && !A.Stream)
      Chains[{SE.getPointerBase(Address->Start), Address->Step}].push_back(&A);
  for (ArrayRef<Access *> Members : make_second_range(Chains))
    formChain(Members);
}

} // namespace adapt

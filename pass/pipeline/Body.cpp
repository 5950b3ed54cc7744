#include "pass/pipeline/Body.h"

#include "pass/Versions.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace adapt {

bool isHint(const Instruction &I) {
  return isa<AssumeInst, NoAliasScopeDeclInst>(I);
}

bool isShuffled(const Instruction &Access) {
  auto Shuffles = [](const Value *V) {
    const auto *Call = dyn_cast<IntrinsicInst>(V);
    return isa<ShuffleVectorInst>(V) ||
           (Call && (Call->getType()->isStructTy() ||
                     interleaves(Call->getIntrinsicID())));
  };
  return isa<StoreInst>(Access) ? Shuffles(Access.getOperand(0))
                                : any_of(Access.users(), Shuffles);
}

bool fitsOneRegister(Type *Ty) {
  constexpr unsigned MostBits = 128;
  return !Ty->isScalableTy() && Ty->getPrimitiveSizeInBits() <= MostBits;
}

Body::Body(Loop &L, ScalarEvolution &SE, const TargetTransformInfo &TTI)
    : L(L), SE(SE), Block(BasicBlock::Create(SE.getContext())) {
  copyInstructions();
  formGroups();
  formStreams(TTI);
  formChains();
  splitOperations();
  eraseUnneeded();
}

std::optional<Progression> Body::progressionOf(Value *Source) const {
  if (!SE.isSCEVable(Source->getType()))
    return std::nullopt;
  const SCEV *Whole = SE.getSCEV(Source);
  Progression Found{Whole,
                    SE.getZero(SE.getEffectiveSCEVType(Whole->getType()))};
  if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(Whole);
      Rec && Rec->getLoop() == &L)
    Found = {Rec->getStart(), Rec->getStepRecurrence(SE)};
  ExpressionExpander Expander(SE, "");
  for (const SCEV *Part : {Found.Start, Found.Step})
    if (!SE.isAvailableAtLoopEntry(Part, &L) || !Expander.isSafeToExpand(Part))
      return std::nullopt;
  return Found;
}

Value *Body::standIn(Type *Ty) {
  return StandIns.emplace_back(std::make_unique<Argument>(Ty)).get();
}

Value *Body::input(const SCEV *Expression) {
  if (const auto *Known = dyn_cast<SCEVConstant>(Expression))
    return Known->getValue();
  Value *&Found = Inputs[Expression];
  if (!Found)
    Found = standIn(Expression->getType());
  return Found;
}

void Body::copyInstructions() {
  BasicBlock &Source = *L.getHeader();
  DeclaresScopes = any_of(Source, IsaPred<NoAliasScopeDeclInst>);
  DenseMap<Value *, Value *> Copies;
  for (Instruction &I : Source) {
    if (I.isTerminator() || isHint(I))
      continue;
    Instruction *Copy = nullptr;
    if (auto *Phi = dyn_cast<PHINode>(&I)) {
      PHINode *Carried = PHINode::Create(Phi->getType(), 2);
      for (BasicBlock *From : {L.getLoopPredecessor(), &Source})
        Carried->addIncoming(Phi->getIncomingValueForBlock(From), From);
      Copy = Carried;
    } else {
      Copy = I.clone();
    }
    Copy->insertInto(Block.get(), Block->end());
    Copies[&I] = Copy;
    if (DeclaresScopes)
      for (unsigned Kind :
           {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
        Copy->setMetadata(Kind, nullptr);
    if (isa<LoadInst, StoreInst>(I)) {
      // No target has registers of more than this many times the least size.
      constexpr int64_t MostScale = 1024;
      TypeSize Size = SE.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
      Accesses.push_back({&I,
                          Copy,
                          int64_t(Size.getKnownMinValue()) *
                              (Size.isScalable() ? MostScale : 1),
                          {},
                          {}});
    }
    bool Escapes = any_of(I.users(), [&](User *U) {
      return !L.contains(cast<Instruction>(U)) && !defines(U);
    });
    if (!Escapes)
      continue;
    if (auto Regular = progressionOf(&I))
      Progressions[&I] = *Regular;
    else
      Results[&I] = Copy;
  }
  for (Instruction &Copy : *Block)
    for (Use &Operand : Copy.operands())
      Operand.set(lookupOr(Copies, Operand.get(), Operand.get()));
}

/// The scheduler cannot put anything between the machine instructions of one
/// IR instruction, so those that commonly have several are taken apart.
void Body::splitOperations() {
  using namespace PatternMatch;
  for (Instruction &I : make_early_inc_range(*Block)) {
    IRBuilder<> B(I.getContext());
    B.SetInsertPoint(Block.get(), I.getIterator());
    B.SetCurrentDebugLocation(I.getDebugLoc());
    Value *Parts = nullptr, *Sum = nullptr, *Terms = nullptr;
    if (match(&I, m_Intrinsic<Intrinsic::vector_reduce_fadd>(m_Value(Sum),
                                                             m_Value(Terms))) &&
        isa<FixedVectorType>(Terms->getType()))
      Parts = getOrderedReduction(B, Sum, Terms, Instruction::FAdd);
    if (isa<SIToFPInst, UIToFPInst>(I) && I.getType()->isVectorTy() &&
        I.getOperand(0)->getType()->getScalarSizeInBits() <
            I.getType()->getScalarSizeInBits())
      Parts = B.CreateCast(
          cast<CastInst>(I).getOpcode(),
          B.CreateIntCast(I.getOperand(0),
                          VectorType::getInteger(cast<VectorType>(I.getType())),
                          isa<SIToFPInst>(I)),
          I.getType());
    if (auto *Address = dyn_cast<GetElementPtrInst>(&I);
        Address && !I.getType()->isVectorTy() &&
        any_of(Address->indices(),
               [&](Value *Index) { return defines(Index); }))
      Parts = B.CreatePtrAdd(Address->getPointerOperand(),
                             emitGEPOffset(&B, SE.getDataLayout(), Address,
                                           /*NoAssumptions=*/true));
    if (!Parts)
      continue;
    I.replaceAllUsesWith(Parts);
    for (Value *&Result : make_second_range(Results))
      if (Result == &I)
        Result = Parts;
  }
}

void Body::eraseUnneeded() {
  SetVector<Value *> Needed;
  for (Value *Result : make_second_range(Results))
    Needed.insert(Result);
  for (const Access &A : Accesses)
    Needed.insert(A.Copy);
  for (size_t Next = 0; Next < Needed.size(); ++Next)
    if (defines(Needed[Next]))
      for (Value *Operand : cast<Instruction>(Needed[Next])->operand_values())
        Needed.insert(Operand);
  for (Instruction &I : *Block)
    if (!Needed.contains(&I))
      I.dropAllReferences();
  for (Instruction &I : make_early_inc_range(*Block))
    if (!Needed.contains(&I))
      I.eraseFromParent();
}

} // namespace adapt

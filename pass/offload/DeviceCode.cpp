#include "pass/offload/DeviceCode.h"

#include "pass/Arithmetic.h"
#include "pass/offload/Launch.h"
#include "pass/omp/KnownCalls.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace adapt {
namespace {

// Then the name's hash and the digest, in hexadecimal. The digit here is the
// version of the digest.
constexpr StringLiteral Prefix = "__adapt_kernel1_";
constexpr size_t NameDigits = 16;
constexpr StringLiteral DigestAttribute = "adapt-digest";

std::string hashOfName(const Function &Kernel) {
  return formatv("{0:x-16}", xxh3_64bits(Kernel.getName()));
}

std::optional<Digest> parse(StringRef Text) {
  Digest Sum;
  if (Text.take_front(8).getAsInteger(16, Sum.Exact) ||
      Text.substr(8, 8).getAsInteger(16, Sum.Portable) ||
      Text.substr(16, 8).getAsInteger(16, Sum.Arithmetic))
    return std::nullopt;
  return Sum;
}

/// A GPU's math functions are variants of the standard ones.
StringRef mathName(const Function &F) {
  StringRef Name = F.getName().split('$').first;
  if (Name.consume_front("llvm."))
    Name = F.getReturnType()->isFPOrFPVectorTy() ? Name.split('.').first : "";
  else if (!isMathFunction(Name))
    Name = "";
  return Name;
}

/// IEEE 754 fixes these. A GPU's square root of a float is approximate.
bool isExact(StringRef Math, const Type &Result) {
  if (Result.isFloatTy() && Math != "fabs" && Math != "copysign")
    Math.consume_back("f");
  return (Math == "sqrt" && Result.isDoubleTy()) ||
         is_contained({"fabs", "copysign", "floor", "ceil", "trunc", "round",
                       "rint", "fma", "fmuladd", "abs", "labs", "llabs"},
                      Math);
}

stable_hash hashOf(const Value &Operand) {
  if (const auto *Whole = dyn_cast<ConstantInt>(&Operand))
    return Whole->getValue().getLimitedValue() + 1;
  if (const auto *Real = dyn_cast<ConstantFP>(&Operand))
    return Real->getValue().bitcastToAPInt().getLimitedValue() + 1;
  // A table of constants.
  const auto *Table = dyn_cast<GlobalVariable>(Operand.stripInBoundsOffsets());
  const auto *Data =
      Table && Table->isConstant() && Table->hasInitializer()
          ? dyn_cast<ConstantDataSequential>(Table->getInitializer())
          : nullptr;
  return Data ? xxh3_64bits(Data->getRawDataValues()) : 0;
}

/// 0 for what only moves values about, since the two sides pass them
/// differently.
stable_hash hashOf(const Instruction &I) {
  stable_hash Hash = I.getOpcode();
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = namedCallee(*Call);
    if (!Callee || isOutlinedFromTarget(*Callee) ||
        !mathName(*Callee).empty() || Callee->isIntrinsic() ||
        Callee->getName().starts_with("__kmpc_"))
      return 0;
    Hash = xxh3_64bits(Callee->getName());
  } else if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
    Hash = stable_hash_combine(Hash, Compare->getPredicate());
  } else if (!isa<BinaryOperator, UnaryOperator, AtomicRMWInst, SwitchInst,
                  FPTruncInst, FPExtInst>(I) &&
             none_of(I.operand_values(), [&](const Value *V) {
               return !isa<AllocaInst>(I) && hashOf(*V);
             })) {
    return 0;
  }
  for (const Value *Operand : I.operand_values())
    Hash = stable_hash_combine(Hash, hashOf(*Operand));
  return Hash;
}

bool isFloating(const Instruction &I) {
  return isa<BinaryOperator, UnaryOperator, FCmpInst>(I) &&
         I.getOperand(0)->getType()->isFPOrFPVectorTy();
}

unsigned traitsOf(const Instruction &I, Arithmetic &Floats) {
  unsigned Traits = 0;
  if (Floats.effectsOf(I) &
      (ADAPT_BIT(ADAPT_RELAXED_FLOAT) | ADAPT_BIT(ADAPT_STRICT_FLOAT)))
    Traits |= Digest::Relaxed;
  Type *Result = I.getType()->getScalarType();
  if (isFloating(I) &&
      I.getFunction()->getDenormalMode(
          I.getOperand(0)->getType()->getScalarType()->getFltSemantics()) !=
          DenormalMode::getIEEE())
    Traits |= Digest::Relaxed;
  if (I.getOpcode() == Instruction::FRem ||
      (Result->isFloatingPointTy() && !Result->isFloatTy() &&
       !Result->isDoubleTy()))
    Traits |= Digest::OwnLibrary;
  const auto *Call = dyn_cast<CallBase>(&I);
  StringRef Math =
      Call && namedCallee(*Call) ? mathName(*namedCallee(*Call)) : "";
  if (Math == "fmuladd")
    Traits |= Floats.fuses() ? Digest::Fused : Digest::Unfused;
  if (!Math.empty() && !isExact(Math, *Result))
    Traits |= Digest::OwnLibrary;
  return Traits;
}

Digest digestOf(Function &Kernel, FunctionAnalysisManager &FAM) {
  Digest Sum;
  for (Function *F : reachedFrom(Kernel)) {
    Arithmetic Floats(*F, FAM);
    // The helpers of a reduction, whose names may lack the kernel's.
    bool Scaffolding = isOutlinedFromTarget(*F) ||
                       F->getName().contains("omp_reduction") ||
                       F->getName().starts_with(".omp");
    for (Instruction &I : instructions(*F)) {
      auto Hash = uint32_t(hashOf(I));
      Sum.Exact += Hash;
      if (!Scaffolding || isFloating(I) || isa<CallBase>(I))
        Sum.Portable += Hash;
      Sum.Arithmetic |= traitsOf(I, Floats);
    }
  }
  return Sum;
}

} // namespace

SetVector<Function *> reachedFrom(Function &Kernel) {
  SetVector<Function *> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (Instruction &I : instructions(*Reached[Next]))
      for (Value *Operand : I.operand_values())
        if (auto *F =
                dyn_cast<Function>(Operand->stripPointerCastsAndAliases());
            F && !F->isDeclaration() && mathName(*F).empty() &&
            !F->getName().starts_with("__kmpc_"))
          Reached.insert(F);
  return Reached;
}

bool leaveDigests(Module &M, FunctionAnalysisManager &FAM) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.isDeclaration() || !isOutlinedFromTarget(F) ||
        F.getName().contains('.') || F.getName().contains("omp_outlined") ||
        F.getName().contains("_debug__") || F.hasFnAttribute(DigestAttribute))
      continue;
    Digest Sum = digestOf(F, FAM);
    std::string Text = formatv("{0:x-8}{1:x-8}{2:x-8}", Sum.Exact, Sum.Portable,
                               Sum.Arithmetic);
    F.addFnAttr(DigestAttribute, Text);
    Changed = true;
    if (!M.getModuleFlag("openmp-device"))
      continue;
    Type *Byte = Type::getInt8Ty(M.getContext());
    auto *Symbol = new GlobalVariable(
        M, Byte, true, GlobalValue::WeakODRLinkage,
        Constant::getNullValue(Byte), Prefix + hashOfName(F) + Text);
    Symbol->setVisibility(GlobalValue::HiddenVisibility);
    appendToCompilerUsed(M, Symbol);
  }
  return Changed;
}

DeviceCode::DeviceCode(const Module &Host) {
  SmallVector<object::OffloadFile> Files;
  for (const GlobalVariable &G : Host.globals())
    if (const auto *Bytes =
            G.hasInitializer() && G.getSection() == ".llvm.offloading"
                ? dyn_cast<ConstantDataSequential>(G.getInitializer())
                : nullptr)
      if (errorToBool(object::extractOffloadBinaries(
              {Bytes->getRawDataValues(), ""}, Files)))
        return;
  for (const object::OffloadFile &File : Files) {
    Image &Found = Images.emplace_back();
    Found.LikeHost = Triple(File.getBinary()->getTriple()).getArch() ==
                     Host.getTargetTriple().getArch();
    for (StringRef Rest = File.getBinary()->getImage().split(Prefix).second;
         !Rest.empty(); Rest = Rest.split(Prefix).second)
      if (std::optional<Digest> Sum = parse(Rest.substr(NameDigits)))
        Found.Kernels[Rest.take_front(NameDigits)] = *Sum;
  }
}

std::optional<adapt_hazard> DeviceCode::compare(const Function &Kernel) const {
  std::optional<Digest> Own =
      parse(Kernel.getFnAttribute(DigestAttribute).getValueAsString());
  if (!Own || Images.empty())
    return ADAPT_UNSEEN_DEVICE_CODE;
  for (const Image &Device : Images) {
    auto Found = Device.Kernels.find(hashOfName(Kernel));
    if (Found == Device.Kernels.end())
      return ADAPT_UNSEEN_DEVICE_CODE;
    const Digest &Other = Found->second;
    unsigned Either = Own->Arithmetic | Other.Arithmetic;
    if (Either & Digest::Relaxed ||
        (Either & Digest::Fused && Either & Digest::Unfused) ||
        (Either & Digest::OwnLibrary && !Device.LikeHost))
      return ADAPT_DEVICE_ROUNDING;
    if (Device.LikeHost ? Own->Exact != Other.Exact
                        : Own->Portable != Other.Portable)
      return ADAPT_OTHER_DEVICE_CODE;
  }
  return std::nullopt;
}

} // namespace adapt

#include "pass/offload/DeviceCode.h"

#include "pass/Versions.h"
#include "pass/offload/Launch.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace adapt {
namespace {

// Then the name's hash and the digest, in hexadecimal. The digit here is the
// version of the digest.
constexpr StringLiteral Prefix = "__adapt_kernel2_";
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

} // namespace

bool leaveDigests(Module &M, unsigned Level, FunctionAnalysisManager &FAM) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.isDeclaration() || !isOutlinedFromTarget(F) ||
        F.getName().contains('.') || F.getName().contains("omp_outlined") ||
        F.getName().contains("_debug__") || F.hasFnAttribute(DigestAttribute))
      continue;
    Digest Sum = digestOf(F, FAM);
    Sum.Arithmetic |= Level * Digest::LevelUnit;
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
                     tripleOf(Host).getArch();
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
        (Either & Digest::OwnLibrary && !Device.LikeHost) ||
        // The compiler rounds these its own way where it can work them out.
        (Either & (Digest::Unfused | Digest::OwnLibrary) &&
         (Own->Arithmetic ^ Other.Arithmetic) >= Digest::LevelUnit))
      return ADAPT_DEVICE_ROUNDING;
    if (Device.LikeHost ? Own->Exact != Other.Exact
                        : Own->Portable != Other.Portable)
      return ADAPT_OTHER_DEVICE_CODE;
  }
  return std::nullopt;
}

} // namespace adapt

#include "pass/Runtime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

// NOLINTBEGIN(readability-identifier-naming): defined in bitcode.c
extern "C" const unsigned char adapt_bitcode[];
extern "C" const size_t adapt_bitcode_size;
// NOLINTEND(readability-identifier-naming)

namespace adapt {
namespace {

MemoryBufferRef bitcode() {
  return {StringRef(reinterpret_cast<const char *>(adapt_bitcode),
                    adapt_bitcode_size),
          "adapt-runtime"};
}

/// Every symbol is hidden and weak: ThinLTO cannot cope with private ones in a
/// comdat.
void seal(Module &Runtime, const std::string &Prefix) {
  // Some linkers look for a member with the comdat's name.
  Comdat *Group = Runtime.getOrInsertComdat(Prefix + RunSymbol.str());
  for (GlobalObject &Symbol : Runtime.global_objects()) {
    if (Symbol.isDeclaration() || Symbol.hasAppendingLinkage())
      continue;
    Symbol.setName(Prefix + Symbol.getName().str());
    Symbol.setLinkage(GlobalValue::WeakODRLinkage);
    Symbol.setVisibility(GlobalValue::HiddenVisibility);
    Symbol.setComdat(Group);
    // The copy that the linker keeps may come from a file built another way.
    if (auto *F = dyn_cast<Function>(&Symbol)) {
      F->addFnAttr(Attribute::DisableSanitizerInstrumentation);
      F->addFnAttr(Attribute::NoSanitizeCoverage);
    } else {
      cast<GlobalVariable>(Symbol).setNoSanitizeMetadata();
    }
  }
  auto KeyToGroup = [](Constant *Row) {
    return ConstantStruct::get(
        cast<StructType>(Row->getType()), Row->getAggregateElement(0U),
        Row->getAggregateElement(1), Row->getAggregateElement(1));
  };
  transformGlobalCtors(Runtime, KeyToGroup);
  transformGlobalDtors(Runtime, KeyToGroup);
  // The host module's flags describe the object file.
  while (!Runtime.named_metadata_empty())
    Runtime.eraseNamedMetadata(&*Runtime.named_metadata_begin());
}

} // namespace

bool canEmbedRuntime(const Module &M) {
  Triple Own(cantFail(getBitcodeTargetTriple(bitcode())));
  const Triple &Wanted = M.getTargetTriple();
  return Wanted.getArch() == Own.getArch() && Wanted.getOS() == Own.getOS() &&
         Wanted.getEnvironment() == Own.getEnvironment();
}

PreservedAnalyses EmbedRuntimePass::run(Module &M, ModuleAnalysisManager &) {
  SmallVector<Function *> Wanted;
  for (Function &F : M)
    if (F.isDeclaration() && !F.use_empty() &&
        F.getName().starts_with(EntryPointPrefix))
      Wanted.push_back(&F);
  if (Wanted.empty())
    return PreservedAnalyses::all();

  // The runtime has inline assembly, and flang registers no parser for it.
  InitializeNativeTargetAsmParser();
  std::string Prefix =
      "__adapt." + utohexstr(xxh3_64bits(bitcode().getBuffer())) + ".";
  std::unique_ptr<Module> Runtime =
      cantFail(parseBitcodeFile(bitcode(), M.getContext()));
  Runtime->setTargetTriple(M.getTargetTriple());
  Runtime->setDataLayout(M.getDataLayout());
  seal(*Runtime, Prefix);
  for (Function *F : Wanted) {
    F->replaceAllUsesWith(
        M.getOrInsertFunction(Prefix + F->getName().str(), F->getFunctionType())
            .getCallee());
    F->eraseFromParent();
  }
  if (Linker::linkModules(M, std::move(Runtime)))
    M.getContext().emitError("adapt: cannot add the runtime to " + M.getName());
  return PreservedAnalyses::none();
}

} // namespace adapt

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

constexpr StringLiteral SourcePrefix = "__adapt_";

MemoryBufferRef bitcode() {
  return {StringRef(reinterpret_cast<const char *>(adapt_bitcode),
                    adapt_bitcode_size),
          "adapt-runtime"};
}

/// Every symbol is hidden and weak: ThinLTO cannot cope with private ones in a
/// comdat.
void seal(Module &Runtime, RuntimeNames Names) {
  // Some linkers look for a member with the comdat's name.
  Comdat *Group = Runtime.getOrInsertComdat(Names.of("run"));
  for (GlobalObject &Symbol : Runtime.global_objects()) {
    StringRef Name = Symbol.getName();
    if (Name.consume_front(SourcePrefix))
      Symbol.setName(Names.of(Name));
    else if (!Symbol.isDeclaration() && !Symbol.hasAppendingLinkage())
      Symbol.setName(Names.of("." + Name));
    if (Symbol.isDeclaration() || Symbol.hasAppendingLinkage())
      continue;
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

GlobalVariable *sharedVariable(Module &M, const std::string &Name, Type *Ty) {
  return M.getOrInsertGlobal(Name, Ty, [&] {
    auto *Variable =
        new GlobalVariable(M, Ty, false, GlobalValue::WeakODRLinkage,
                           Constant::getNullValue(Ty), Name);
    Variable->setVisibility(GlobalValue::HiddenVisibility);
    Variable->setComdat(M.getOrInsertComdat(Name));
    Variable->setNoSanitizeMetadata();
    return Variable;
  });
}

} // namespace

std::string RuntimeNames::of(const Twine &Name) const {
  return Source == RuntimeSource::Embed ? versioned(Name)
                                        : (SourcePrefix + Name).str();
}

std::string RuntimeNames::versioned(const Twine &Name) const {
  static const std::string Hash =
      utohexstr(uint32_t(xxh3_64bits(bitcode().getBuffer())));
  return ("__adapt." + Hash + (Source == RuntimeSource::Embed ? "." : "L.") +
          Name)
      .str();
}

GlobalVariable *RuntimeNames::logical(Module &M) const {
  GlobalVariable *Variable =
      sharedVariable(M, of("logical"), PointerType::getUnqual(M.getContext()));
  Variable->setThreadLocal(true);
  return Variable;
}

GlobalVariable *RuntimeNames::counter(Module &M, StringRef Name) const {
  return sharedVariable(M, of(Name), Type::getInt32Ty(M.getContext()));
}

bool RuntimeNames::availableFor(const Module &M) const {
  static const Triple Own(cantFail(getBitcodeTargetTriple(bitcode())));
  const Triple &Wanted = M.getTargetTriple();
  if (Source == RuntimeSource::Library)
    return Wanted.isOSLinux();
  return Wanted.getArch() == Own.getArch() && Wanted.getOS() == Own.getOS() &&
         Wanted.getEnvironment() == Own.getEnvironment();
}

PreservedAnalyses AddRuntimePass::run(Module &M,
                                      ModuleAnalysisManager &) const {
  const Function *Run = M.getFunction(Names.of("run"));
  if (!Run || !Run->isDeclaration() || Run->use_empty())
    return PreservedAnalyses::all();
  Names.logical(M);
  Names.counter(M, "crowded");
  Names.counter(M, "in_teams");
  if (Names.Source == RuntimeSource::Library)
    return PreservedAnalyses::none();

  // The runtime has inline assembly, and flang registers no parser for it.
  InitializeNativeTargetAsmParser();
  std::unique_ptr<Module> Runtime =
      cantFail(parseBitcodeFile(bitcode(), M.getContext()));
  Runtime->setTargetTriple(M.getTargetTriple());
  Runtime->setDataLayout(M.getDataLayout());
  seal(*Runtime, Names);
  if (Linker::linkModules(M, std::move(Runtime)))
    M.getContext().emitError("adapt: cannot add the runtime to " + M.getName());
  return PreservedAnalyses::none();
}

} // namespace adapt

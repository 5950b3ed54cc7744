#include "pass/Runtime.h"

#include "cost-model/ahead.h"
#include "pass/ObjectText.h"
#include "pass/Versions.h"
#include "pass/embedded.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr StringLiteral SourcePrefix = "__adapt_", VersionedPrefix = "__adapt.";

struct Part {
  /// Also names the comdat: some linkers look for a member with its name.
  StringLiteral Entry;
  const adapt_file &Bitcode, &Object;
};

constexpr Part Loops{"next_chunk", adapt_loops_bitcode, adapt_loops_object};
constexpr Part Regions{"run", adapt_regions_bitcode, adapt_regions_object};

MemoryBufferRef contents(const adapt_file &File) {
  return {StringRef(static_cast<const char *>(File.bytes), File.size),
          "adapt-runtime"};
}

std::string rename(StringRef Name, bool Defined, const Part &P,
                   RuntimeNames Names) {
  if (Name.consume_front(SourcePrefix))
    return Names.of(Name);
  return Defined ? Names.of(P.Entry + "." + Name) : Name.str();
}

/// Each constructor is kept only if its function's comdat is.
void keyToOwnGroups(GlobalVariable &Table) {
  SmallVector<Constant *> Rows;
  for (Value *Operand : Table.getInitializer()->operand_values()) {
    auto *Row = cast<ConstantStruct>(Operand);
    Rows.push_back(ConstantStruct::get(Row->getType(), Row->getOperand(0),
                                       Row->getOperand(1), Row->getOperand(1)));
  }
  Table.setInitializer(
      ConstantArray::get(cast<ArrayType>(Table.getValueType()), Rows));
}

/// Every symbol is hidden and weak: ThinLTO cannot cope with private ones in a
/// comdat.
void seal(Module &Runtime, const Part &P, RuntimeNames Names) {
  Comdat *Group = Runtime.getOrInsertComdat(Names.of(P.Entry));
  for (GlobalObject &Symbol : Runtime.global_objects()) {
    // If the linker keeps a copy in machine code, only these are there to call.
    if (Symbol.getName().starts_with(SourcePrefix) && isa<Function>(Symbol))
      cast<Function>(Symbol).addFnAttr(Attribute::NoInline);
    if (!Symbol.hasAppendingLinkage())
      Symbol.setName(
          rename(Symbol.getName(), !Symbol.isDeclaration(), P, Names));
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
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"})
    if (GlobalVariable *Table = Runtime.getNamedGlobal(Name))
      keyToOwnGroups(*Table);
  // The host module's flags describe the object file.
  while (!Runtime.named_metadata_empty())
    Runtime.eraseNamedMetadata(&*Runtime.named_metadata_begin());
}

GlobalVariable *sharedVariable(Module &M, const std::string &Name, Type *Ty) {
  return cast<GlobalVariable>(M.getOrInsertGlobal(Name, Ty, [&] {
    auto *Variable =
        new GlobalVariable(M, Ty, false, GlobalValue::WeakODRLinkage,
                           Constant::getNullValue(Ty), Name);
    Variable->setVisibility(GlobalValue::HiddenVisibility);
    Variable->setComdat(M.getOrInsertComdat(Name));
    Variable->setNoSanitizeMetadata();
    return Variable;
  }));
}

void addBitcode(Module &M, const Part &P, RuntimeNames Names) {
  std::unique_ptr<Module> Runtime =
      cantFail(parseBitcodeFile(contents(P.Bitcode), M.getContext()));
  Runtime->setTargetTriple(M.getTargetTriple());
  Runtime->setDataLayout(M.getDataLayout());
  seal(*Runtime, P, Names);
  if (Linker::linkModules(M, std::move(Runtime)))
    M.getContext().emitError("adapt: cannot add the runtime to " + M.getName());
}

void addObject(Module &M, const Part &P, RuntimeNames Names) {
  auto Rename = [&](StringRef Name, bool Defined) {
    std::string Result = rename(Name, Defined, P, Names);
    if (GlobalValue *Own = M.getNamedValue(Result)) {
      // A static function or variable may have taken a name of libc's.
      if (Own->hasLocalLinkage())
        Own->setName(Result + ".static");
      else if (Defined)
        Own->setVisibility(GlobalValue::HiddenVisibility);
      // The data-flow sanitizer would rename it.
      if (auto *F = dyn_cast<Function>(Own); F && Defined)
        F->addFnAttr(Attribute::DisableSanitizerInstrumentation);
    }
    return Result;
  };
  M.appendModuleInlineAsm(
      objectAsText(contents(P.Object), Names.of(P.Entry), Rename));
}

bool canTakeObject(const Module &M) {
  return tripleOf(M).getArch() == Triple::x86_64 &&
         M.getCodeModel().value_or(CodeModel::Small) == CodeModel::Small;
}

} // namespace

std::string RuntimeNames::of(const Twine &Name) const {
  // For a user, this is all that the linker's error says.
  StringRef From = Source == RuntimeSource::Library ? "libadapt_rt_" : "";
  return (VersionedPrefix + From + adapt_runtime_version + "." + Name).str();
}

GlobalVariable *RuntimeNames::logical(Module &M) const {
  GlobalVariable *Variable =
      sharedVariable(M, of("logical"), PointerType::getUnqual(M.getContext()));
  Variable->setThreadLocal(true);
  return Variable;
}

GlobalVariable *RuntimeNames::hook(Module &M, StringRef Name) const {
  return sharedVariable(M, of(Name), PointerType::getUnqual(M.getContext()));
}

GlobalVariable *RuntimeNames::counter(Module &M, StringRef Name) const {
  return sharedVariable(M, of(Name), Type::getInt32Ty(M.getContext()));
}

GlobalVariable *RuntimeNames::shortEntries(Module &M) const {
  auto *Table = cast<GlobalVariable>(M.getOrInsertGlobal(
      of("short_entries"),
      ArrayType::get(Type::getInt64Ty(M.getContext()), ADAPT_AHEAD_WEIGHTS)));
  Table->setVisibility(GlobalValue::HiddenVisibility);
  return Table;
}

Function *RuntimeNames::nextChunk(Module &M) const {
  LLVMContext &Context = M.getContext();
  // Compiled code never looks into a site, so that counts as the runtime's own
  // memory, and the call keeps none of the program's values out of registers.
  AttrBuilder Promises(Context);
  Promises.addMemoryAttr(MemoryEffects::inaccessibleMemOnly())
      .addAttribute(Attribute::NoUnwind)
      .addAttribute(Attribute::WillReturn)
      .addAttribute(Attribute::NoFree)
      .addAttribute(Attribute::NoSync);
  Type *Word = Type::getInt64Ty(Context);
  auto *Entry = cast<Function>(
      M.getOrInsertFunction(
           of(Loops.Entry),
           AttributeList::get(Context, AttributeList::FunctionIndex, Promises),
           Word, PointerType::getUnqual(Context), Word, Word, Word)
          .getCallee());
  Entry->setVisibility(GlobalValue::HiddenVisibility);
  if (tripleOf(M).getArch() == Triple::x86_64)
    Entry->setCallingConv(CallingConv::PreserveMost);
  return Entry;
}

bool isRuntime(const Function &F) {
  return F.getName().starts_with(VersionedPrefix);
}

bool isNextChunk(const Function &F) {
  return isRuntime(F) && F.getName().ends_with(Loops.Entry);
}

bool isOffloadEntry(const Function &F) {
  return isRuntime(F) &&
         (F.getName().ends_with("launch") || F.getName().ends_with("_mapping"));
}

GlobalVariable *createSite(Module &M, uint64_t Bytes, const Twine &Name) {
  Type *State = ArrayType::get(Type::getInt8Ty(M.getContext()), Bytes);
  auto *Site = new GlobalVariable(M, State, false, GlobalValue::InternalLinkage,
                                  Constant::getNullValue(State), Name);
  Site->setAlignment(Align(64));
  return Site;
}

bool RuntimeNames::availableFor(const Module &M) const {
  static const Triple Own(
      cantFail(getBitcodeTargetTriple(contents(Loops.Bitcode))));
  Triple Wanted = tripleOf(M);
  if (Source == RuntimeSource::Library)
    return Wanted.isOSLinux();
  return Wanted.getArch() == Own.getArch() && Wanted.getOS() == Own.getOS() &&
         Wanted.getEnvironment() == Own.getEnvironment();
}

PreservedAnalyses AddRuntimePass::run(Module &M,
                                      ModuleAnalysisManager &) const {
  bool Changed = false;
  // Or a shared library would link without its runtime, and fail when run.
  for (Function &F : M)
    if (isRuntime(F))
      F.setVisibility(GlobalValue::HiddenVisibility);
  for (const Part *P : {&Loops, &Regions}) {
    auto Calls = [&](StringRef Name) {
      const Function *Entry = M.getFunction(Names.of(Name));
      return Entry && Entry->isDeclaration() && !Entry->use_empty();
    };
    if (!Calls(P->Entry) &&
        !(P == &Regions && (Calls("launch") || Calls("begin_mapping"))))
      continue;
    Changed = true;
    if (P == &Regions) {
      Names.logical(M);
      Names.hook(M, "barrier");
      Names.hook(M, "poll");
      Names.counter(M, "in_teams");
    }
    if (Names.Source == RuntimeSource::Library)
      continue;
    // Either form has assembly, and flang registers no parser for it.
    InitializeNativeTargetAsmParser();
    (Final && canTakeObject(M) ? addObject : addBitcode)(M, *P, Names);
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace adapt

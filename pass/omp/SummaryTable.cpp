#include "pass/omp/SummaryTable.h"

#include "pass/Versions.h"
#include "pass/omp/Description.h"
#include "runtime/abi.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

StringRef symbolName(const GlobalValue &Symbol) {
  return GlobalValue::dropLLVMManglingEscape(Symbol.getName());
}

/// The callees' names, each ended by a NUL.
std::string namesOf(const Summary &Found) {
  std::string Text;
  for (const Summary::Link &Link : Found.Links)
    Text += sourceName(symbolName(*Link.Callee)) + '\0';
  return Text;
}

/// The one definition in the program, unless the loader replaces it.
Function *exportedCode(GlobalValue &Symbol) {
  auto *Code = dyn_cast_or_null<Function>(Symbol.getAliaseeObject());
  return Code && Symbol.hasExternalLinkage() && !isa<GlobalIFunc>(Symbol) &&
                 !Code->isDeclarationForLinker() && !Code->hasComdat() &&
                 !Code->isWeakForLinker()
             ? Code
             : nullptr;
}

} // namespace

bool canLinkSummaries(const Module &M) {
  Triple TT = tripleOf(M);
  return TT.isOSLinux() && TT.isArch64Bit() &&
         M.getCodeModel() != CodeModel::Large &&
         M.getCodeModel() != CodeModel::Kernel;
}

GlobalVariable *SummaryTable::declare(Function &Code, GlobalValue *Symbol,
                                      const Twine &Name) {
  IRBuilder<> B(M.getContext());
  const Summary &Found = Summaries.at(&Code);
  Type *Pointer = B.getPtrTy(), *Word = B.getInt32Ty();
  Type *Layout = StructType::get(
      Pointer, Pointer, Word, Word, B.getInt64Ty(),
      ArrayType::get(StructType::get(Pointer, Word, Word), Found.Links.size()),
      ArrayType::get(B.getInt8Ty(), namesOf(Found).size()));
  auto *Table = new GlobalVariable(M, Layout, true,
                                   GlobalValue::InternalLinkage, nullptr, Name);
  Table->setAlignment(Align(8));
  // On its own, so that it keeps nothing from --gc-sections.
  Table->setSection(
      (".data.rel.ro.adapt." + Twine(Private.size() + Exported.size())).str());
  Table->setNoSanitizeMetadata();
  Undefined.push_back({Table, &Code, Symbol});
  return Table;
}

GlobalVariable *SummaryTable::optionalSymbol(const Twine &Name) {
  auto *Symbol =
      new GlobalVariable(M, Type::getInt8Ty(M.getContext()), true,
                         GlobalValue::ExternalWeakLinkage, nullptr, Name);
  Symbol->setVisibility(GlobalValue::HiddenVisibility);
  return Symbol;
}

GlobalVariable *SummaryTable::linksOf(Function &F) {
  if (Summaries.at(&F).Links.empty())
    return nullptr;
  GlobalVariable *&Table = Private[&F];
  if (!Table)
    Table = declare(F, nullptr, F.getName() + ".links");
  return Table;
}

GlobalVariable *SummaryTable::exportedFor(GlobalValue &Symbol) {
  GlobalVariable *&Table = Exported[&Symbol];
  if (Table)
    return Table;
  std::string Name = Names.of("summary." + symbolName(Symbol));
  Function *Code = exportedCode(Symbol);
  if (!Code)
    return Table = optionalSymbol(Name);
  Table = declare(*Code, &Symbol, Name);
  Table->setLinkage(GlobalValue::WeakAnyLinkage);
  Table->setVisibility(GlobalValue::HiddenVisibility);
  return Table;
}

void SummaryTable::define(const Row &Pending) {
  IRBuilder<> B(M.getContext());
  const Summary &Found = Summaries.at(Pending.Code);
  auto *Layout = cast<StructType>(Pending.Table->getValueType());
  Constant *Resolved = ConstantPointerNull::get(B.getPtrTy()),
           *Wrapper = Resolved;
  Constant *Code = B.getInt32(0);
  adapt_effects Effects = Found.Effects;
  if (Pending.Symbol) {
    Resolved = Pending.Symbol;
    std::string WrapperName = ("__wrap_" + symbolName(*Pending.Symbol)).str();
    Wrapper = M.getNamedValue(WrapperName);
    Wrapper = Wrapper ? Wrapper : optionalSymbol(WrapperName);
    auto Address = [&](Constant *C) {
      return ConstantExpr::getPtrToInt(C, B.getInt64Ty());
    };
    Constant *Local =
        GlobalAlias::create(GlobalValue::PrivateLinkage,
                            Pending.Code->getName() + ".code", Pending.Code);
    Constant *Field = ConstantExpr::getGetElementPtr(
        B.getInt8Ty(), Pending.Table,
        B.getInt64(offsetof(adapt_summary, code)));
    Code = ConstantExpr::getTrunc(
        ConstantExpr::getSub(Address(Local), Address(Field)), B.getInt32Ty());
    Effects |= Found.CallsParameter ? ADAPT_BIT(ADAPT_INDIRECT_CALL) : 0;
  }

  std::string Text = namesOf(Found);
  SmallVector<Constant *> Links;
  size_t NameAt = 0;
  for (auto [Callee, Bits] : Found.Links) {
    GlobalVariable *Own = Callee->isDeclaration() || isReplaceable(*Callee)
                              ? nullptr
                              : linksOf(*Callee);
    size_t ToText = (Found.Links.size() - Links.size()) * sizeof(adapt_link) -
                    offsetof(adapt_link, name);
    Links.push_back(ConstantStruct::getAnon({Own ? Own : exportedFor(*Callee),
                                             B.getInt32(ToText + NameAt),
                                             B.getInt32(Bits)}));
    NameAt = Text.find('\0', NameAt) + 1;
  }
  Pending.Table->setInitializer(ConstantStruct::get(
      Layout, Resolved, Wrapper, Code, B.getInt32(Effects),
      B.getInt64(Links.size()),
      ConstantArray::get(cast<ArrayType>(Layout->getElementType(5)), Links),
      ConstantDataArray::getString(M.getContext(), Text, /*AddNull=*/false)));
}

void SummaryTable::finish() {
  SmallVector<GlobalValue *> Symbols;
  for (GlobalValue &Symbol : concat<GlobalValue>(M.functions(), M.aliases()))
    if (Function *Code = exportedCode(Symbol);
        Code && Summaries.contains(Code) && Symbol.getName() != "main")
      Symbols.push_back(&Symbol);
  if (canLinkSummaries(M))
    for (GlobalValue *Symbol : Symbols)
      exportedFor(*Symbol);
  while (!Undefined.empty()) {
    Row Pending = Undefined.back();
    Undefined.pop_back();
    define(Pending);
  }
}

} // namespace adapt

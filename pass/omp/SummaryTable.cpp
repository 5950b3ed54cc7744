#include "pass/omp/SummaryTable.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned HeaderWords = 6, LinkWords = 3;
constexpr StringLiteral SectionPrefix = ".rodata.adapt.";

std::string nameOf(const GlobalValue *Symbol) {
  std::string Name;
  if (Symbol && !nonMicrosoftDemangle(Symbol->getName(), Name, false,
                                      /*ParseParams=*/false))
    Name = Symbol->getName();
  return Name;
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
  const Triple &TT = M.getTargetTriple();
  return TT.isOSLinux() && TT.isArch64Bit() &&
         (TT.isX86() || TT.isAArch64() || TT.isRISCV()) &&
         M.getCodeModel() != CodeModel::Large &&
         M.getCodeModel() != CodeModel::Kernel;
}

GlobalVariable *SummaryTable::declare(Row Pending, const Twine &Name) {
  IRBuilder<> B(M.getContext());
  Type *Layout = StructType::get(
      ArrayType::get(B.getInt32Ty(),
                     HeaderWords + LinkWords * Pending.Links.size()),
      ArrayType::get(B.getInt8Ty(), nameOf(Pending.Symbol).size() + 1));
  auto *Table = new GlobalVariable(M, Layout, true,
                                   GlobalValue::InternalLinkage, nullptr, Name);
  Table->setAlignment(Align(4));
  // On its own, so that it keeps nothing from --gc-sections.
  Table->setSection(
      (SectionPrefix + Twine(Private.size() + Exported.size())).str());
  Table->setNoSanitizeMetadata();
  Pending.Table = Table;
  Undefined.push_back(std::move(Pending));
  return Table;
}

GlobalVariable *SummaryTable::linksOf(Function &F) {
  const Summary &Found = Summaries.at(&F);
  if (Found.Links.empty())
    return nullptr;
  GlobalVariable *&Table = Private[&F];
  if (!Table)
    Table = declare({nullptr, nullptr, nullptr, Found.Effects, Found.Links},
                    F.getName() + ".links");
  return Table;
}

GlobalVariable *SummaryTable::exportedFor(GlobalValue &Symbol) {
  GlobalVariable *&Table = Exported[&Symbol];
  if (Table)
    return Table;
  Row Pending{nullptr, &Symbol, exportedCode(Symbol), 0, {}};
  if (Pending.Code) {
    const Summary &Found = Summaries.at(Pending.Code);
    Pending.Effects =
        Found.Effects |
        (Found.CallsParameter ? ADAPT_BIT(ADAPT_INDIRECT_CALL) : 0);
    Pending.Links = Found.Links;
  }
  Table = declare(
      Pending, Names.versioned("summary." + GlobalValue::dropLLVMManglingEscape(
                                                Symbol.getName())));
  Table->setLinkage(Pending.Code ? GlobalValue::ExternalLinkage
                                 : GlobalValue::WeakAnyLinkage);
  Table->setVisibility(GlobalValue::HiddenVisibility);
  if (!Pending.Code)
    Table->setComdat(M.getOrInsertComdat(Table->getName()));
  return Table;
}

void SummaryTable::define(const Row &Pending) {
  IRBuilder<> B(M.getContext());
  SmallVector<Constant *> Words;
  auto AddPlace = [&](Constant *Place) {
    auto Address = [&](Constant *C) {
      return ConstantExpr::getPtrToInt(C, B.getInt64Ty());
    };
    Constant *Field = ConstantExpr::getGetElementPtr(
        B.getInt32Ty(), Pending.Table, B.getInt64(Words.size()));
    Words.push_back(
        Place ? ConstantExpr::getTrunc(
                    ConstantExpr::getSub(Address(Place), Address(Field)),
                    B.getInt32Ty())
              : B.getInt32(0));
  };
  bool Replaceable = Pending.Code && isReplaceable(*Pending.Symbol);
  Words.push_back(
      B.getInt32(4 * (HeaderWords + LinkWords * Pending.Links.size())));
  AddPlace(Pending.Code ? GlobalAlias::create(GlobalValue::PrivateLinkage,
                                              Pending.Code->getName() + ".code",
                                              Pending.Code)
                        : nullptr);
  AddPlace(Replaceable ? DSOLocalEquivalent::get(Pending.Symbol) : nullptr);
  GlobalVariable *Resolved = nullptr;
  if (Replaceable) {
    Resolved = new GlobalVariable(M, B.getPtrTy(), true,
                                  GlobalValue::PrivateLinkage, Pending.Symbol,
                                  Pending.Symbol->getName() + ".resolved");
    Resolved->setSection((".data.rel.ro" + Pending.Table->getSection()).str());
    Resolved->setNoSanitizeMetadata();
  }
  AddPlace(Resolved);
  Words.push_back(B.getInt32(Pending.Effects));
  Words.push_back(B.getInt32(Pending.Links.size()));
  for (auto [Callee, Bits] : Pending.Links) {
    bool ByName = Callee->isDeclaration() ||
                  (isReplaceable(*Callee) && exportedCode(*Callee));
    GlobalVariable *Next = ByName ? exportedFor(*Callee) : linksOf(*Callee);
    AddPlace(Next ? Next : exportedFor(*Callee));
    AddPlace(ByName || !Next ? DSOLocalEquivalent::get(Callee) : nullptr);
    Words.push_back(B.getInt32(Bits));
  }
  Pending.Table->setInitializer(ConstantStruct::getAnon(
      {ConstantArray::get(ArrayType::get(B.getInt32Ty(), Words.size()), Words),
       ConstantDataArray::getString(M.getContext(), nameOf(Pending.Symbol))}));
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
    Row Pending = std::move(Undefined.back());
    Undefined.pop_back();
    define(Pending);
  }
}

void dropDeadLinks(Module &M) {
  auto OnlyInSummaries = [](User *Target) {
    SmallVector<User *> Work{Target};
    while (!Work.empty()) {
      User *U = Work.pop_back_val();
      auto *Table = dyn_cast<GlobalVariable>(U);
      if (Table ? !Table->getSection().starts_with(SectionPrefix)
                : !isa<Constant>(U))
        return false;
      if (!Table)
        append_range(Work, U->users());
    }
    return true;
  };
  for (Function &F : make_early_inc_range(M)) {
    F.removeDeadConstantUsers();
    auto *Target = F.isDeclaration() && F.hasOneUse()
                       ? dyn_cast<DSOLocalEquivalent>(F.user_back())
                       : nullptr;
    if (!Target || !OnlyInSummaries(Target))
      continue;
    // Any other address fails the runtime's check of the link.
    Target->replaceAllUsesWith(new GlobalVariable(
        M, Type::getInt8Ty(M.getContext()), true, GlobalValue::PrivateLinkage,
        ConstantInt::get(Type::getInt8Ty(M.getContext()), 0)));
    Target->destroyConstant();
    F.eraseFromParent();
  }
}

} // namespace adapt

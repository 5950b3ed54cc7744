#include "pass/offload/Launch.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

/// An array or struct that the front end fills in for one launch.
class Table {
public:
  Table(Value *Start, const DataLayout &Layout) : Layout(Layout) {
    Start = Start ? Start->stripPointerCasts() : nullptr;
    Initial = dyn_cast_or_null<GlobalVariable>(Start);
    if (isa_and_nonnull<AllocaInst>(Start))
      collect(*Start, 0);
  }

  /// Null unless one value is stored there.
  Value *at(uint64_t Offset, Type *Ty) const {
    if (Stored.contains(Offset))
      return Stored.lookup(Offset);
    return Initial && Initial->isConstant() && Initial->hasInitializer()
               ? ConstantFoldLoadFromConst(Initial->getInitializer(), Ty,
                                           APInt(64, Offset), Layout)
               : nullptr;
  }

private:
  void collect(Value &Address, uint64_t Offset) {
    for (User *U : Address.users()) {
      APInt Step(Layout.getIndexTypeSizeInBits(Address.getType()), 0);
      if (auto *Field = dyn_cast<GEPOperator>(U);
          Field && Field->accumulateConstantOffset(Layout, Step))
        collect(*Field, Offset + Step.getZExtValue());
      if (auto *Store = dyn_cast<StoreInst>(U);
          Store && Store->getPointerOperand() == &Address)
        if (auto [Slot, First] =
                Stored.try_emplace(Offset, Store->getValueOperand());
            !First)
          Slot->second = nullptr;
      if (auto *Copy = dyn_cast<MemCpyInst>(U); Copy && !Offset)
        Initial = dyn_cast<GlobalVariable>(Copy->getSource());
    }
  }

  const DataLayout &Layout;
  GlobalVariable *Initial;
  DenseMap<uint64_t, Value *> Stored;
};

/// A name is ";name;file;line;column;;".
StringRef nameIn(Value *Text) {
  StringRef Fields;
  if (!Text || !getConstantStringInfo(Text, Fields))
    return "";
  StringRef Name = Fields.split(';').second.split(';').first;
  return Name == "unknown" ? "" : Name.split('[').first;
}

/// An attachment follows the map of its data, and its base is the pointer's
/// address.
void findHolders(Launch &L, const Table &Bases, Type *Pointer) {
  const DataLayout &Layout = L.Call->getDataLayout();
  for (size_t Index = 1; Index < L.Maps.size(); ++Index) {
    Value *Member = Bases.at(8 * Index, Pointer);
    Map &Data = L.Maps[Index - 1];
    if (!Member || !L.Maps[Index].has(ADAPT_MAP_ATTACH) || !Data.isData() ||
        Data.Parameter)
      continue;
    int64_t Offset = 0;
    Value *Struct = GetPointerBaseWithConstantOffset(Member, Offset, Layout);
    for (auto [Other, Each] : enumerate(L.Maps))
      if (Each.Parameter && Each.isData() &&
          Bases.at(8 * Other, Pointer) == Struct)
        Data.Holder = {Each.Parameter, Offset};
  }
}

bool readMaps(Launch &L) {
  const DataLayout &Layout = L.Call->getDataLayout();
  LLVMContext &Context = L.Call->getContext();
  Type *Word = Type::getInt64Ty(Context),
       *Pointer = PointerType::getUnqual(Context);
  if (Layout.getPointerSize() != sizeof(void *))
    return false;
  Table Arguments(L.Call->getArgOperand(5), Layout);
  auto Array = [&](size_t Field) {
    return Table(Arguments.at(Field, Pointer), Layout);
  };
  auto *Count = dyn_cast_or_null<ConstantInt>(
      Arguments.at(offsetof(adapt_maps, count), Type::getInt32Ty(Context)));
  Table Types = Array(offsetof(adapt_maps, types)),
        Begins = Array(offsetof(adapt_maps, begins)),
        Sizes = Array(offsetof(adapt_maps, sizes)),
        Names = Array(offsetof(adapt_maps, names));
  unsigned Parameters = 0;
  for (uint64_t Offset = 0; Count && L.Maps.size() < Count->getZExtValue();
       Offset += 8) {
    auto *Kind = dyn_cast_or_null<ConstantInt>(Types.at(Offset, Word));
    if (!Kind)
      return false;
    Map &Next = L.Maps.emplace_back(Map{Kind->getZExtValue(),
                                        Begins.at(Offset, Pointer),
                                        Sizes.at(Offset, Word),
                                        nullptr,
                                        {},
                                        nameIn(Names.at(Offset, Pointer))});
    if (Next.has(ADAPT_MAP_PARAMETER) && L.Kernel &&
        Parameters++ < L.Kernel->arg_size())
      Next.Parameter = L.Kernel->getArg(Parameters - 1);
  }
  findHolders(L, Array(offsetof(adapt_maps, bases)), Pointer);
  return Count && L.Kernel && Parameters == L.Kernel->arg_size() &&
         isa_and_nonnull<ConstantPointerNull>(
             Arguments.at(offsetof(adapt_maps, mappers), Pointer));
}

/// clang 19 gives a place only to the call of the fallback.
void locate(const Launch &L) {
  for (User *U : L.Kernel->users())
    if (auto *Fallback = dyn_cast<CallBase>(U);
        Fallback && Fallback->getFunction() == L.Call->getFunction())
      L.Call->setDebugLoc(Fallback->getDebugLoc());
}

} // namespace

std::vector<Launch> findLaunches(Module &M) {
  std::vector<Launch> Launches;
  Function *Entry = M.getFunction("__tgt_target_kernel");
  if (!Entry || Entry->arg_size() != 6)
    return Launches;
  for (User *U : Entry->users()) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || Call->getCalledFunction() != Entry)
      continue;
    Launch &L = Launches.emplace_back();
    L.Call = Call;
    L.KernelName = Call->getArgOperand(4)->getName().ltrim('.');
    L.KernelName.consume_back(".region_id");
    if (Function *Kernel = M.getFunction(L.KernelName);
        Kernel && !Kernel->isDeclaration())
      L.Kernel = Kernel;
    if (L.Kernel && !Call->getDebugLoc())
      locate(L);
    auto *Device = dyn_cast<ConstantInt>(Call->getArgOperand(1));
    L.NamesDevice = !Device || !Device->isMinusOne();
    L.HasPlainMaps = readMaps(L);
  }
  // Uses are listed from the latest.
  std::reverse(Launches.begin(), Launches.end());
  return Launches;
}

} // namespace adapt

#include "pass/offload/OffloadPass.h"

#include "pass/MachineFile.h"
#include "pass/SourceNames.h"
#include "pass/Versions.h"
#include "pass/offload/HostVersion.h"
#include "pass/offload/Remarks.h"
#include "pass/omp/WorkEstimate.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr StringLiteral DoneMarker = "adapt.offload";

/// Starts a function that takes the maps' bases, and loads the kernel's
/// arguments from them as a device gets them.
Function *startThunk(const Launch &L, IRBuilderBase &B, Type *Result,
                     StringRef Suffix, SmallVectorImpl<Value *> &Arguments) {
  Function *Thunk = Function::createWithDefaultAttr(
      FunctionType::get(Result, B.getPtrTy(), false),
      GlobalValue::InternalLinkage, L.Kernel->getAddressSpace(),
      L.KernelName + Suffix, L.Kernel->getParent());
  Thunk->setDoesNotThrow();
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Thunk));
  for (auto [Index, Each] : enumerate(L.Maps))
    if (Each.Parameter)
      Arguments.push_back(B.CreateLoad(
          Each.Parameter->getType(),
          B.CreateConstGEP1_64(B.getPtrTy(), Thunk->getArg(0), Index)));
  return Thunk;
}

bool isScalar(const Value *Address) {
  if (const auto *Slot = dyn_cast_or_null<AllocaInst>(Address))
    return !Slot->isArrayAllocation() &&
           Slot->getAllocatedType()->isSingleValueType();
  const auto *Variable = dyn_cast_or_null<GlobalVariable>(Address);
  return Variable && Variable->getValueType()->isSingleValueType();
}

bool hasImplicitAggregate(const Launch &L) {
  return any_of(L.Maps, [](const Map &Each) {
    return Each.isData() && Each.has(ADAPT_MAP_IMPLICIT) &&
           !Each.has(ADAPT_MAP_PRIVATE) && !isScalar(Each.Begin);
  });
}

CallInst *callByName(IRBuilderBase &B, StringRef Name, Type *Result,
                     ArrayRef<Value *> Arguments) {
  auto *Signature = FunctionType::get(
      Result, map_to_vector(Arguments, [](Value *V) { return V->getType(); }),
      false);
  CallInst *Call = B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(Name, Signature),
      Arguments);
  Call->setDoesNotThrow();
  return Call;
}

class Router {
public:
  Router(Module &M, RuntimeNames Names, const MachineFile &File,
         FunctionAnalysisManager &FAM)
      : M(M), Names(Names), File(File), FAM(FAM), Devices(M),
        B(M.getContext()) {}

  /// Call it for every launch before route(), as a kernel may contain one.
  Constant *describe(const Launch &L) {
    std::optional<PlainCopy> Copy;
    if (L.Kernel)
      Copy.emplace(*L.Kernel, FAM);
    MapUse Use = Copy ? findMapUse(L, *Copy, FAM) : MapUse();
    bool Simple = Copy && Copy->isSimple();
    std::optional<Hazard> Found = findHazard(L, Use, Devices, FAM);
    Constant *Null = ConstantPointerNull::get(B.getPtrTy()), *Host = Null,
             *Work = Null;
    WorkEstimate Estimate{};
    if (Copy && !Found) {
      SmallVector<Value *> Arguments;
      Work = startThunk(L, B, B.getInt64Ty(), ".work", Arguments);
      Estimate =
          emitWorkEstimate(Copy->function(), Arguments, File.Costs, B, FAM);
      B.CreateRet(Estimate.Work);
      Arguments.clear();
      Host = startThunk(L, B, B.getVoidTy(), ".run_host", Arguments);
      B.CreateCall(createHostVersion(*L.Kernel), Arguments);
      B.CreateRetVoid();
    }
    remarkOnTarget(L, Use, Simple, Found, Estimate.Formula);

    auto Text = [&](StringRef S) {
      return B.CreateGlobalString(S, "adapt.text", 0, &M);
    };
    Constant *Target = ConstantStruct::getAnon({
        createSite(M, ADAPT_SITE_BYTES, L.KernelName + ".site"),
        Host,
        Work,
        L.Call->getCalledFunction(),
        presenceQuery(),
        Text(sourceFile(L.Call->getDebugLoc(), M)),
        Text(sourceName(L.KernelName)),
        Found ? Text(Found->cause()) : Null,
        Found ? Text(adapt_hazards[Found->Kind].name) : Null,
        B.getInt64(Use.Written),
        B.getInt32(placeOfKernel(L.KernelName).second),
        B.getInt32(Estimate.IterationWork),
        B.getInt8(Estimate.Bounded),
        B.getInt8(!Simple),
        B.getInt8(Copy && Copy->hasRegion()),
        B.getInt8(hasImplicitAggregate(L)),
    });
    return new GlobalVariable(M, Target->getType(), true,
                              GlobalValue::PrivateLinkage, Target,
                              L.KernelName + ".target");
  }

  void route(const Launch &L, Constant *Target) {
    SmallVector<Value *> Arguments(L.Call->args());
    Arguments.push_back(Target);
    B.SetInsertPoint(L.Call);
    L.Call->replaceAllUsesWith(call("launch", B.getInt32Ty(), Arguments));
    L.Call->eraseFromParent();
  }

  void guard(CallInst &Begin) {
    constexpr unsigned Count = 2, Begins = 4, Sizes = 5, Mappers = 8;
    B.SetInsertPoint(&Begin.getFunction()->front().front());
    AllocaInst *Ticket =
        B.CreateAlloca(B.getInt64Ty(), B.getInt32(ADAPT_TICKET_BYTES / 8));
    B.SetInsertPoint(&Begin);
    call("begin_mapping", B.getVoidTy(),
         {Ticket, Begin.getArgOperand(Count), Begin.getArgOperand(Begins),
          Begin.getArgOperand(Sizes), Begin.getArgOperand(Mappers)});
    B.SetInsertPoint(Begin.getParent(), std::next(Begin.getIterator()));
    call("end_mapping", B.getVoidTy(), Ticket);
  }

private:
  Constant *presenceQuery() {
    FunctionCallee Query = M.getOrInsertFunction(
        "omp_target_is_present", B.getInt32Ty(), B.getPtrTy(), B.getInt32Ty());
    if (!MapsVariablesLate)
      return cast<Constant>(Query.getCallee());
    constexpr StringLiteral Name = "adapt.is_present";
    if (Function *Made = M.getFunction(Name))
      return Made;
    Function *Thunk = Function::createWithDefaultAttr(
        Query.getFunctionType(), GlobalValue::InternalLinkage,
        M.getDataLayout().getProgramAddressSpace(), Name, &M);
    IRBuilder<> Body(BasicBlock::Create(M.getContext(), "", Thunk));
    Value *Null = ConstantPointerNull::get(B.getPtrTy()),
          *Device = Thunk->getArg(1);
    // An update of no data does nothing but map those variables.
    callByName(Body, "__tgt_target_data_update_mapper", B.getVoidTy(),
               {Null, Body.CreateSExt(Device, B.getInt64Ty()), B.getInt32(0),
                Null, Null, Null, Null, Null, Null});
    Body.CreateRet(Body.CreateCall(Query, {Thunk->getArg(0), Device}));
    return Thunk;
  }

  CallInst *call(StringRef Name, Type *Result, ArrayRef<Value *> Arguments) {
    return callByName(B, Names.of(Name), Result, Arguments);
  }

  Module &M;
  RuntimeNames Names;
  const MachineFile &File;
  FunctionAnalysisManager &FAM;
  DeviceCode Devices;
  IRBuilder<> B;
};

SmallVector<CallInst *> findMappings(Module &M) {
  SmallVector<CallInst *> Calls;
  for (StringRef Name : {"__tgt_target_data_begin_mapper",
                         "__tgt_target_data_begin_nowait_mapper"})
    if (Function *Begin = M.getFunction(Name))
      for (User *U : Begin->users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && Call->getCalledFunction() == Begin)
          Calls.push_back(Call);
  return Calls;
}

} // namespace

PreservedAnalyses OffloadPass::run(Module &M,
                                   ModuleAnalysisManager &MAM) const {
  FunctionAnalysisManager &FAM =
      MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  if (Part == Digest)
    return leaveDigests(M, Level, FAM) ? PreservedAnalyses::none()
                                       : PreservedAnalyses::all();
  std::vector<Launch> Launches = findLaunches(M);
  SmallVector<CallInst *> Mappings = findMappings(M);
  if ((Launches.empty() && Mappings.empty()) ||
      M.getModuleFlag("openmp-device") || M.getNamedMetadata(DoneMarker) ||
      !File->isUsable(M.getContext()))
    return PreservedAnalyses::all();
  if (!Names.availableFor(M)) {
    for_each(Launches, remarkNoRuntime);
    return PreservedAnalyses::all();
  }
  mergeDebugWrappers(M, FAM);
  Router Routes(M, Names, *File, FAM);
  auto Targets = map_to_vector(
      Launches, [&](const Launch &L) { return Routes.describe(L); });
  for (auto [L, Target] : zip(Launches, Targets))
    Routes.route(L, Target);
  for (CallInst *Begin : Mappings)
    Routes.guard(*Begin);
  M.getOrInsertNamedMetadata(DoneMarker);
  return PreservedAnalyses::none();
}

} // namespace adapt

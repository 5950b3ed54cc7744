#include "pass/omp/Dispatch.h"

#include "pass/omp/KnownCalls.h"
#include "runtime/abi.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace adapt {
namespace {

/// The dispatcher's first two parameters are the clauses; the body's are the
/// thread numbers.
constexpr unsigned FirstCapture = 2;

IRBuilder<> startBody(Function &F) {
  return IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F));
}

/// Removes a variable that held a thread number for the direct call.
void eraseIfUnread(Value *Variable) {
  auto *Slot = dyn_cast<AllocaInst>(Variable);
  if (!Slot || !all_of(Slot->uses(), [](Use &U) {
        auto *I = cast<Instruction>(U.getUser());
        return I->isLifetimeStartOrEnd() ||
               (isa<StoreInst>(I) && U.getOperandNo() == 1);
      }))
    return;
  while (!Slot->use_empty())
    Slot->user_back()->eraseFromParent();
  Slot->eraseFromParent();
}

/// The same line, in a function that has no debug information yet.
DebugLoc relocate(const DILocation *Place, Function &F) {
  if (!Place)
    return {};
  DIBuilder Info(*F.getParent(), /*AllowUnresolved=*/false,
                 Place->getScope()->getSubprogram()->getUnit());
  DISubprogram *Scope = Info.createFunction(
      Place->getFile(), F.getName(), {}, Place->getFile(), Place->getLine(),
      Info.createSubroutineType(Info.getOrCreateTypeArray({})),
      Place->getLine(), DINode::FlagArtificial,
      DISubprogram::toSPFlags(/*IsLocalToUnit=*/true, /*IsDefinition=*/true,
                              /*IsOptimized=*/false));
  Info.finalizeSubprogram(Scope);
  F.setSubprogram(Scope);
  return DILocation::get(F.getContext(), Place->getLine(), Place->getColumn(),
                         Scope);
}

} // namespace

void guardUnusedThreadNumbers(Module &M, const RegionMap &Regions,
                              RuntimeNames Names,
                              FunctionAnalysisManager &FAM) {
  Function *Query = M.getFunction("__kmpc_global_thread_num");
  if (!Query)
    return;
  for (User *U : make_early_inc_range(Query->users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || !Call->use_empty())
      continue;
    Function &F = *Call->getFunction();
    FAM.invalidate(F, PreservedAnalyses::none());
    if (Regions.contains(&F)) {
      Call->eraseFromParent();
      continue;
    }
    for (Instruction &I : make_early_inc_range(
             make_range(Call->getIterator(), Call->getParent()->end())))
      if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
        Slot->moveBefore(*Call->getParent(), Call->getIterator());
    // The hook is set once the runtime has started, unless its policy is `off`.
    IRBuilder<> B(Call);
    LoadInst *Started = B.CreateLoad(B.getPtrTy(), Names.hook(M, "barrier"));
    Started->setAtomic(AtomicOrdering::Unordered);
    Instruction *Then = SplitBlockAndInsertIfThen(
        B.CreateIsNull(Started), Call, /*Unreachable=*/false,
        MDBuilder(M.getContext()).createUnlikelyBranchWeights());
    Call->moveBefore(*Then->getParent(), Then->getIterator());
  }
}

Dispatcher::Dispatcher(Function &Body, ArrayRef<Entry> Entries,
                       RuntimeNames Names)
    : Names(Names), Body(&Body), Ident(cast<Constant>(Entries.front().ident())),
      Captures(Body.getFunctionType()->params().drop_front(FirstCapture)) {
  SmallVector<Type *> Params(FirstCapture, Type::getInt32Ty(Body.getContext()));
  append_range(Params, Captures);
  Main = createFunction(".dispatch", Params);
  for (Argument &Param : drop_begin(Main->args(), FirstCapture))
    if (uint64_t Bytes = Body.getParamDereferenceableBytes(Param.getArgNo()))
      Main->addDereferenceableParamAttr(Param.getArgNo(), Bytes);
  for (const Entry &E : Entries)
    if (!E.Begin && !ForkThunk)
      ForkThunk = createForkThunk(*E.Call);
}

Function *Dispatcher::createFunction(StringRef Suffix,
                                     ArrayRef<Type *> Params) const {
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(Body->getContext()), Params, false),
      GlobalValue::InternalLinkage, Body->getAddressSpace(),
      Body->getName() + Suffix, Body->getParent());
  F->setDoesNotThrow();
  return F;
}

SmallVector<Value *> Dispatcher::unpack(IRBuilderBase &B, Value *Words) const {
  SmallVector<Value *> Values;
  for (auto [Index, Ty] : enumerate(Captures))
    Values.push_back(
        B.CreateLoad(Ty, B.CreateConstGEP1_64(B.getPtrTy(), Words, Index)));
  return Values;
}

/// The thunk takes the callee's leading parameters, then the packed captures.
Function *Dispatcher::createThunk(Function &Callee, StringRef Suffix) const {
  SmallVector<Type *> Params(
      Callee.getFunctionType()->params().drop_back(Captures.size()));
  Params.push_back(PointerType::getUnqual(Body->getContext()));
  Function *Thunk = createFunction(Suffix, Params);
  IRBuilder<> B = startBody(*Thunk);
  SmallVector<Value *> Arguments(make_pointer_range(Thunk->args()));
  append_range(Arguments, unpack(B, Arguments.pop_back_val()));
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setCallingConv(Callee.getCallingConv());
  Call->setIsNoInline();
  B.CreateRetVoid();
  return Thunk;
}

Function *Dispatcher::createForkThunk(const CallBase &Fork) const {
  Function *Thunk =
      createFunction(".fork", PointerType::getUnqual(Body->getContext()));
  IRBuilder<> B = startBody(*Thunk);
  SmallVector<Value *> Values = unpack(B, Thunk->getArg(0));
  auto *Copy = cast<CallBase>(B.Insert(Fork.clone()));
  // Tools know a region by the address that its fork returns to.
  Copy->setDebugLoc(relocate(Fork.getDebugLoc(), *Thunk));
  cast<CallInst>(Copy)->setTailCallKind(CallInst::TCK_NoTail);
  Copy->dropUnknownNonDebugMetadata();
  Copy->setAttributes({});
  for (Use &Capture : Entry{Copy}.captures())
    Capture.set(Constant::getNullValue(Capture->getType()));
  for (auto [Capture, Value] : zip(Entry{Copy}.captures(), Values))
    Capture.set(Value);
  if (roleOf(*Copy) == Role::ForkIf)
    Copy->setArgOperand(3, B.getInt32(1));
  B.CreateRetVoid();
  return Thunk;
}

void Dispatcher::replace(const Entry &E, Clauses::Values Pushed) const {
  IRBuilder<> B(E.Call);
  Value *IfFalse = ConstantInt::getSigned(B.getInt32Ty(), ADAPT_IF_FALSE);
  Value *Threads = E.Begin ? IfFalse : Pushed.Threads;
  if (roleOf(*E.Call) == Role::ForkIf)
    Threads = B.CreateSelect(B.CreateIsNull(E.Call->getArgOperand(3)), IfFalse,
                             Threads);
  SmallVector<Value *> Arguments{Threads, Pushed.ProcBind};
  append_range(Arguments, E.captures());
  Arguments.truncate(Main->arg_size());
  B.CreateCall(Main, Arguments);

  SmallPtrSet<Value *, 2> Numbers;
  if (E.Begin) {
    Numbers = {E.Call->getArgOperand(0), E.Call->getArgOperand(1)};
    E.Begin->eraseFromParent();
    E.End->eraseFromParent();
  }
  E.Call->eraseFromParent();
  for_each(Numbers, eraseIfUnread);
}

Constant *Dispatcher::describe(const Description &About, Constant *Site,
                               const Parts &Given,
                               const WorkEstimate &Estimate) const {
  Module &M = *Body->getParent();
  IRBuilder<> B(M.getContext());
  Constant *Null = ConstantPointerNull::get(B.getPtrTy());
  auto Text = [&](StringRef S) {
    return B.CreateGlobalString(S, "adapt.text", 0, &M);
  };
  Constant *Region = ConstantStruct::getAnon({
      Site,
      Ident,
      Given.Serial ? createThunk(*Given.Serial, ".run_serial") : Null,
      Given.Split ? createThunk(*Given.Split, ".run_split") : Null,
      ForkThunk ? ForkThunk : Null,
      createThunk(*Body, ".run_body"),
      Given.Summary ? Given.Summary : Null,
      Given.Calibration ? Given.Calibration : Null,
      Text(About.File),
      Text(About.Function),
      About.Blocker ? Text(About.Blocker->cause()) : Null,
      B.getInt32(About.Line),
      B.getInt32(About.Effects),
      B.getInt32(Estimate.IterationWork),
      B.getInt8(Estimate.Bounded),
      B.getInt8(Estimate.Bounded && !Estimate.Nested),
  });
  return new GlobalVariable(M, Region->getType(), true,
                            GlobalValue::PrivateLinkage, Region,
                            Body->getName() + ".region");
}

WorkEstimate Dispatcher::define(const Description &About, const Parts &Given,
                                const adapt_operation_costs &Costs,
                                FunctionAnalysisManager &FAM) const {
  Module &M = *Body->getParent();
  LLVMContext &Context = M.getContext();
  IRBuilder<> B = startBody(*Main);
  GlobalVariable *Site =
      createSite(M, ADAPT_SITE_BYTES, Body->getName() + ".site");
  Value *Words = B.CreateAlloca(ArrayType::get(B.getPtrTy(), Captures.size()));
  Value *Threads = Main->getArg(0);
  SmallVector<Value *> Arguments(
      make_pointer_range(drop_begin(Main->args(), FirstCapture)));

  WorkEstimate Estimate =
      Given.Estimated
          ? emitWorkEstimate(*Given.Estimated, Arguments, Costs, B, FAM)
          : WorkEstimate{B.getInt64(1), "?", false};
  Value *Work = Estimate.Work;
  if (Function *Serial = Given.Serial) {
    LoadInst *Limit = B.CreateAlignedLoad(B.getInt64Ty(), Site, Align(8));
    Limit->setAtomic(AtomicOrdering::Monotonic);
    auto *Plain = BasicBlock::Create(Context, "plain", Main);
    auto *Ask = BasicBlock::Create(Context, "ask", Main);
    Value *AtStake =
        B.CreateSelect(B.CreateIsNeg(Threads), B.getInt64(0), Work);
    B.CreateCondBr(B.CreateICmpULT(AtStake, Limit), Plain, Ask,
                   MDBuilder(Context).createLikelyBranchWeights());
    B.SetInsertPoint(Plain);
    CallInst *Call = B.CreateCall(Serial, Arguments);
    Call->setCallingConv(Serial->getCallingConv());
    Call->setTailCall();
    B.CreateRetVoid();
    B.SetInsertPoint(Ask);
  }
  for (auto [Index, Argument] : enumerate(Arguments))
    B.CreateStore(Argument, B.CreateConstGEP1_64(B.getPtrTy(), Words, Index));
  FunctionCallee Run = M.getOrInsertFunction(
      Names.of("run"), B.getVoidTy(), B.getPtrTy(), B.getPtrTy(),
      B.getInt64Ty(), B.getInt32Ty(), B.getInt32Ty());
  B.CreateCall(Run, {describe(About, Site, Given, Estimate), Words, Work,
                     Threads, Main->getArg(1)});
  B.CreateRetVoid();

  FunctionPassManager Tidy;
  Tidy.addPass(EarlyCSEPass());
  Tidy.addPass(InstCombinePass());
  Tidy.run(*Main, FAM);
  return Estimate;
}

} // namespace adapt

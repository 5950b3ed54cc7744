// All that differs between LLVM 19 and 22. No other file asks for the version.
#ifndef ADAPT_PASS_VERSIONS_H
#define ADAPT_PASS_VERSIONS_H

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Pass.h"
#include "llvm/Passes/OptimizationLevel.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

#if LLVM_VERSION_MAJOR == 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/KnownFPClass.h"
#elif LLVM_VERSION_MAJOR == 19
#include "llvm/Passes/PassPlugin.h"
#else
#error "Adapt needs LLVM 19 or 22"
#endif

namespace adapt {

inline llvm::Triple tripleOf(const llvm::Module &M) {
  return llvm::Triple(M.getTargetTriple());
}

/// DenseMap::lookup_or, which 19 lacks.
template <class Map>
auto lookupOr(const Map &Values, const typename Map::key_type &Key,
              typename Map::mapped_type Default) {
  auto Found = Values.find(Key);
  return Found == Values.end() ? Default : Found->second;
}

/// Whether omp_target_is_present() misses the `declare target` variables of
/// files that were loaded after the device's latest directive.
constexpr bool MapsVariablesLate = LLVM_VERSION_MAJOR == 19;

/// What to add at each of the optimiser's extension points.
struct Extensions {
  using Passes = llvm::ModulePassManager;
  using Level = llvm::OptimizationLevel;
  using Phase = llvm::ThinOrFullLTOPhase;

  void (*Start)(Passes &, Level);
  /// These two can count on being told only whether LTO is linking.
  void (*Simplification)(Passes &, Level, Phase);
  void (*Early)(Passes &, Level, Phase);
  void (*Last)(Passes &, Level, Phase);

  /// A template only to spare the other files PassBuilder.h.
  template <class Builder> void addTo(Builder &PB) const;
};

#if LLVM_VERSION_MAJOR == 22

using ComparePredicate = llvm::CmpPredicate;
using CodeGenerator = llvm::TargetMachine;
using ExpressionExpander = llvm::SCEVExpander;

constexpr llvm::Intrinsic::ID Atan2 = llvm::Intrinsic::atan2;
constexpr llvm::Attribute::AttrKind SanitizeType =
    llvm::Attribute::SanitizeType;

/// The triple as TargetRegistry and Target take it.
inline llvm::Triple forRegistry(const llvm::Triple &TT) { return TT; }

inline bool isTokenLike(const llvm::Type &Ty) { return Ty.isTokenLikeTy(); }

inline bool interleaves(llvm::Intrinsic::ID ID) {
  return llvm::getInterleaveIntrinsicFactor(ID);
}

template <class Action> auto onExit(Action Run) {
  return llvm::scope_exit(std::move(Run));
}

inline void addRuntimeLibraries(llvm::legacy::PassManager &Passes,
                                const llvm::Triple &TT) {
  Passes.add(new llvm::RuntimeLibraryInfoWrapper(TT));
}

inline void addSchedulingBoundary(llvm::IRBuilderBase &B,
                                  llvm::Value *Operand) {
  B.CreateIntrinsic(llvm::Intrinsic::fake_use, {}, {Operand});
}

template <class Builder> void Extensions::addTo(Builder &PB) const {
  PB.registerPipelineStartEPCallback(Start);
  PB.registerPipelineEarlySimplificationEPCallback(Simplification);
  PB.registerOptimizerEarlyEPCallback(Early);
  PB.registerOptimizerLastEPCallback(Last);
}

#else

using ComparePredicate = llvm::CmpInst::Predicate;
using CodeGenerator = llvm::LLVMTargetMachine;

struct ExpressionExpander : llvm::SCEVExpander {
  ExpressionExpander(llvm::ScalarEvolution &SE, const char *Name,
                     bool PreserveLCSSA = true)
      : SCEVExpander(SE, SE.getDataLayout(), Name, PreserveLCSSA) {}
};

constexpr llvm::Intrinsic::ID Atan2 = llvm::Intrinsic::not_intrinsic;
constexpr llvm::Attribute::AttrKind SanitizeType = llvm::Attribute::None;

inline const std::string &forRegistry(const llvm::Triple &TT) {
  return TT.str();
}

inline bool isTokenLike(const llvm::Type &Ty) { return Ty.isTokenTy(); }

inline bool interleaves(llvm::Intrinsic::ID ID) {
  return ID == llvm::Intrinsic::vector_interleave2;
}

template <class Action> auto onExit(Action Run) {
  return llvm::make_scope_exit(std::move(Run));
}

inline void addRuntimeLibraries(llvm::legacy::PassManager &,
                                const llvm::Triple &) {}

/// There is no llvm.fake.use. An annotation becomes a label on any target, and
/// schedulers stop at labels too, but it is no use of the operand.
inline void addSchedulingBoundary(llvm::IRBuilderBase &B, llvm::Value *) {
  llvm::LLVMContext &Context = B.getContext();
  B.CreateIntrinsic(
      llvm::Intrinsic::codeview_annotation, {},
      {llvm::MetadataAsValue::get(Context, llvm::MDNode::get(Context, {}))});
}

/// The callbacks are not told the phase, but the pipeline shows it. Only
/// ThinLTO's link step simplifies without a start, and only code that is not
/// meant for LTO has dropped its available_externally functions before the
/// early point. The pipeline of -O0 shows nothing, so it is taken to be for
/// LTO.
template <class Builder> void Extensions::addTo(Builder &PB) const {
  struct Progress {
    bool Started = false;
    Phase Known = Phase::None;
  };
  auto State = std::make_shared<Progress>();
  PB.registerPipelineStartEPCallback([State, *this](Passes &Into, Level How) {
    State->Started = true;
    Start(Into, How);
  });
  PB.registerPipelineEarlySimplificationEPCallback(
      [State, *this](Passes &Into, Level How) {
        if (!State->Started)
          State->Known = Phase::ThinLTOPostLink;
        Simplification(Into, How, State->Known);
      });
  PB.registerOptimizerEarlyEPCallback([State, *this](Passes &Into, Level How) {
    std::string Names;
    llvm::raw_string_ostream Out(Names);
    Into.printPipeline(Out, [](llvm::StringRef Name) { return Name; });
    if (!llvm::StringRef(Names).contains("EliminateAvailableExternallyPass"))
      State->Known = Phase::FullLTOPreLink;
    Early(Into, How, State->Known);
  });
  PB.registerOptimizerLastEPCallback([State, *this](Passes &Into, Level How) {
    Last(Into, How, std::exchange(*State, {}).Known);
  });
}

#endif

} // namespace adapt

#endif

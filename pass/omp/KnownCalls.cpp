#include "pass/omp/KnownCalls.h"

#include "pass/Runtime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace adapt {
namespace {

struct Family {
  Role Kind;
  StringLiteral Names;
};

// Names without their `__kmpc_` or `omp_`, and without a counter-type suffix.
constexpr Family OpenMPNames[] = {
    {Role::Fork, "fork_call"},
    {Role::ForkIf, "fork_call_if"},
    {Role::BeginSerialized, "serialized_parallel"},
    {Role::EndSerialized, "end_serialized_parallel"},
    {Role::PushNumThreads, "push_num_threads"},
    {Role::PushProcBind, "push_proc_bind"},
    {Role::StaticInit, "for_static_init"},
    {Role::DispatchInit, "dispatch_init"},
    {Role::DispatchNext, "dispatch_next"},
    {Role::Barrier, "barrier"},
    {Role::Elect, "single master"},
    {Role::Masked, "masked"},
    {Role::EndElect, "end_single end_master end_masked"},
    {Role::Reduce, "reduce reduce_nowait"},
    {Role::EndReduce, "end_reduce end_reduce_nowait"},
    {Role::CopyPrivate, "copyprivate"},
    {Role::Turn,
     "ordered end_ordered dispatch_fini doacross_init doacross_wait "
     "doacross_post doacross_fini"},
    {Role::Sequence, "for_static_fini dispatch_deinit"},
    {Role::NewTask, "omp_task_alloc"},
    {Role::Task,
     "omp_task omp_task_with_deps omp_task_begin_if0 omp_task_complete_if0 "
     "omp_taskwait omp_taskwait_deps_51 omp_wait_deps omp_taskyield taskgroup "
     "end_taskgroup"},
    {Role::Setting, "set_num_threads set_schedule set_dynamic"},
    {Role::GlobalThreadNum, "global_thread_num"},
    {Role::TeamQuery, "get_thread_num get_num_threads in_parallel get_level "
                      "get_active_level get_team_size get_ancestor_thread_num "
                      "get_max_threads"},
    {Role::ThreadState, "threadprivate_cached"},
    {Role::Acquire, "critical critical_with_hint set_lock set_nest_lock"},
    {Role::Release, "end_critical unset_lock unset_nest_lock"},
    {Role::Flush, "flush"},
    {Role::Clock, "get_wtime"},
    {Role::Neutral,
     "init_lock destroy_lock get_wtick get_cancellation get_num_procs"},
};

// Each also with the suffixes f and l.
constexpr StringLiteral MathNames =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf "
    "erfc "
    "exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod hypot ilogb ldexp "
    "llrint llround log log10 log1p log2 logb lrint lround nearbyint nextafter "
    "pow remainder rint round scalbn sin sinh sqrt tan tanh tgamma trunc cabs "
    "cacos cacosh carg casin casinh catan catanh ccos ccosh cexp clog cpow "
    "csin "
    "csinh csqrt ctan ctanh";

constexpr Family LibraryNames[] = {
    {Role::Math, "abs labs llabs div ldiv __mulsc3 __muldc3 __mulxc3 __divsc3 "
                 "__divdc3 __divxc3"},
    {Role::Scan,
     "memchr memcmp bcmp memcpy memmove memset strcat strchr strcmp "
     "strcpy stpcpy strcspn strlen strnlen strncat strncmp strncpy "
     "strpbrk strrchr strspn strstr __memcpy_chk __memmove_chk "
     "__memset_chk __strcpy_chk __strncpy_chk __strcat_chk"},
    {Role::Sort, "qsort bsearch"},
    {Role::Allocate, "malloc calloc aligned_alloc memalign"},
    {Role::Free, "free"},
    {Role::Acquire, "pthread_mutex_lock pthread_spin_lock"},
    {Role::Release, "pthread_mutex_unlock pthread_spin_unlock"},
    {Role::BeginCatch, "__cxa_begin_catch"},
    {Role::EndCatch, "__cxa_end_catch"},
    {Role::Clock, "time clock gettimeofday"},
    {Role::Output, "printf fprintf vprintf vfprintf sprintf snprintf vsprintf "
                   "vsnprintf puts fputs putchar putc fputc fwrite fflush "
                   "__printf_chk __fprintf_chk __vfprintf_chk __sprintf_chk "
                   "__snprintf_chk __vsnprintf_chk"},
    {Role::Neutral,
     "getenv atoi atol atof strtol strtoul strtoll strtoull strtod strtof "
     "toupper tolower isatty fileno "
     "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc realloc "
     "posix_memalign strdup exit _exit _Exit abort __assert_fail "
     "frexp frexpf modf modff sincos sincosf lgamma lgammaf rand rand_r "
     "erand48 __cxa_allocate_exception __cxa_free_exception __cxa_throw "
     "__cxa_rethrow __cxa_get_exception_ptr __cxa_guard_acquire "
     "__cxa_guard_release __cxa_guard_abort __cxa_atexit __cxa_bad_cast "
     "__cxa_throw_bad_array_new_length __dynamic_cast _ZSt9terminatev"},
    {Role::ThreadState, "__errno_location pthread_self pthread_getspecific "
                        "pthread_setspecific gettid sched_getcpu"},
};

constexpr Family LibraryPrefixes[] = {
    {Role::Output, "_FortranAioBeginExternalListOutput "
                   "_FortranAioBeginExternalFormattedOutput "
                   "_FortranAioBeginInternalListOutput "
                   "_FortranAioBeginInternalFormattedOutput "
                   "_FortranAioOutputAscii _FortranAioOutputInteger "
                   "_FortranAioOutputReal _FortranAioOutputLogical "
                   "_FortranAioOutputComplex _FortranAioEndIoStatement"},
    {Role::Scan, "_FortranASum _FortranAProduct _FortranAMaxval "
                 "_FortranAMinval _FortranAMaxloc _FortranAMinloc "
                 "_FortranADotProduct _FortranAMatmul _FortranATranspose "
                 "_FortranANorm2 _FortranACount _FortranAAny "
                 "_FortranAAllDim _FortranAShallowCopy "
                 "_FortranACharacterCompare _FortranALenTrim"},
    {Role::Typed,
     "_FortranAAssign _FortranACopyInAssign _FortranACopyOutAssign "
     "_FortranAioOutputDescriptor "
     "_FortranAAllocatableAllocate _FortranAAllocatableDeallocate"},
    {Role::Neutral,
     "_FortranAMod _FortranAStopStatement _FortranAReportFatalUserError "
     "_FortranAIsContiguous "
     "_FortranAAllocatableSetBounds _FortranASize _FortranATrim"},
    {Role::Clock, "_FortranASystemClock"},
    {Role::Allocate, "_Znwm _Znam _Znwj _Znaj"},
    {Role::Free, "_ZdlPv _ZdaPv"},
    {Role::Stream, "_ZNSo _ZSt16__ostream_insert _ZStlsI _ZSt4endlI "
                   "_ZNSt9basic_iosI _ZNKSt5ctypeI"},
    {Role::Clock, "_ZNSt6chrono3_V212steady_clock3now "
                  "_ZNSt6chrono3_V212system_clock3now"},
    {Role::Neutral,
     "__ubsan_handle_ _ZNSt7__cxx1112basic_stringI "
     "_ZNKSt7__cxx1112basic_stringI "
     "_ZSt18_Rb_tree_ _ZSt28_Rb_tree_ _ZSt29_Rb_tree_ "
     "_ZNSt8__detail15_List_node_base _ZNKSt8__detail20_Prime_rehash_policy "
     "_ZSt11_Hash_bytes _ZSt21__glibcxx_assert_fail _ZNSt9exceptionD "
     "_ZNSt9bad_allocD _ZNSt11logic_error _ZNSt12domain_error "
     "_ZNSt16invalid_argument _ZNSt12length_error _ZNSt12out_of_range "
     "_ZNSt13runtime_error _ZNSt11range_error _ZNSt14overflow_error "
     "_ZNSt15underflow_error"},
};

StringMap<Role> tableOf(ArrayRef<Family> Families) {
  StringMap<Role> Table;
  for (const Family &F : Families)
    for (StringRef Name : split(F.Names, ' '))
      Table[Name] = F.Kind;
  return Table;
}

Role openMPRole(StringRef Name) {
  static const StringMap<Role> Table = tableOf(OpenMPNames);
  // Fortran passes these a pointer.
  if (Name == "get_team_size_" || Name == "get_ancestor_thread_num_")
    return Role::OtherOpenMP;
  for (StringRef Suffix : {"_4", "_4u", "_8", "_8u", "_"})
    Name.consume_back(Suffix);
  auto Found = Table.find(Name);
  return Found == Table.end() ? Role::OtherOpenMP : Found->second;
}

Role libraryRole(StringRef Name) {
  static const StringMap<Role> Table = [] {
    StringMap<Role> Names = tableOf(LibraryNames);
    for (StringRef Math : split(MathNames, ' '))
      for (StringRef Suffix : {"", "f", "l"})
        Names[(Math + Suffix).str()] = Role::Math;
    return Names;
  }();
  if (auto Found = Table.find(Name); Found != Table.end())
    return Found->second;
  if (!Name.starts_with("_"))
    return Role::Unknown;
  if (Name.starts_with("_ZSt") &&
      Name.drop_front(4).drop_while(isDigit).starts_with("__throw_"))
    return Role::Neutral;
  for (const Family &F : LibraryPrefixes)
    for (StringRef Prefix : split(F.Names, ' '))
      if (Name.starts_with(Prefix))
        return F.Kind;
  return Role::Unknown;
}

} // namespace

// Old-style declarations and aliases hide the callee from getCalledFunction().
Function *namedCallee(const CallBase &Call) {
  Value *Callee = Call.getCalledOperand();
  if (auto *Alias = dyn_cast<GlobalAlias>(Callee);
      Alias && !Alias->isInterposable())
    Callee = Alias->getAliasee();
  return dyn_cast<Function>(Callee);
}

Role roleOf(const CallBase &Call) {
  const Function *Callee = namedCallee(Call);
  if (Callee && isNextChunk(*Callee))
    return Role::Neutral;
  if (Callee && isOffloadEntry(*Callee))
    return Role::OtherOpenMP;
  if (!Callee || Callee->isIntrinsic() || !Callee->isDeclarationForLinker())
    return Role::Unknown;
  StringRef Name = Callee->getName();
  if (Name.consume_front("__kmpc_") || Name.consume_front("omp_") ||
      Name.consume_front("kmp_") || Name.consume_front("__tgt_"))
    return openMPRole(Name);
  // The other clocks count one thread's time.
  if (Name == "clock_gettime" && Call.arg_size() == 2)
    if (auto *Which = dyn_cast<ConstantInt>(Call.getArgOperand(0));
        Which && is_contained({0, 1, 4, 5, 6, 7}, Which->getSExtValue()))
      return Role::Clock;
  return libraryRole(Name);
}

bool isMathFunction(StringRef Name) { return libraryRole(Name) == Role::Math; }

bool isHarmlessCallback(const Function &F) {
  Role R =
      F.isDeclarationForLinker() ? libraryRole(F.getName()) : Role::Unknown;
  return R == Role::Math ||
         (R == Role::Neutral && F.getName().starts_with("_ZNSt"));
}

Role roleOf(const Value *V) {
  const auto *Call = dyn_cast<CallBase>(V);
  return Call ? roleOf(*Call) : Role::Unknown;
}

Function *visibleCallee(const CallBase &Call) {
  Function *Callee = namedCallee(Call);
  return Callee && !Callee->isDeclarationForLinker() &&
                 !Callee->isInterposable() && !isNextChunk(*Callee)
             ? Callee
             : nullptr;
}

ShareOperands::ShareOperands(const CallBase &Call) {
  unsigned First = roleOf(Call) == Role::StaticInit ? 3 : 2;
  IsLast = Call.getArgOperand(First);
  Lower = Call.getArgOperand(First + 1);
  Upper = Call.getArgOperand(First + 2);
  Stride = Call.getArgOperand(First + 3);
}

CounterType::CounterType(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  Signed = !Name.consume_back("u");
  Type = IntegerType::get(Call.getContext(), Name.ends_with("8") ? 64 : 32);
}

bool takesTurns(const CallBase &Init) {
  auto *Kind = dyn_cast<ConstantInt>(Init.getArgOperand(2));
  constexpr uint64_t RuntimeSimd = 47;
  return !Kind || (Kind->getZExtValue() & 0xffff) >= RuntimeSimd;
}

Schedule scheduleOf(const CallBase &Init) {
  // From libomp's kmp.h. The ordered kinds are 32 higher, and the top bits hold
  // the monotonicity.
  enum : uint8_t {
    Chunked = 33,
    Static,
    Dynamic,
    Guided,
    Simd = 45,
    Last = 47
  };
  auto *Kind = dyn_cast<ConstantInt>(Init.getArgOperand(2));
  auto *Step = dyn_cast<ConstantInt>(Init.getArgOperand(Init.arg_size() - 2));
  if (!Kind || !Step || !Step->isOne())
    return Schedule::Foreign;
  uint64_t Base = Kind->getZExtValue() & 0xffff;
  if (roleOf(Init) == Role::DispatchInit && Base > 64)
    Base -= 32;
  // libomp leaves the stride of `simd:static` unset, so chunks run repeatedly.
  if (Base < Chunked || Base > Last || Base == Simd)
    return Schedule::Foreign;
  if (Base == Static)
    return Schedule::Blocked;
  return Base == Dynamic || Base == Guided ? Schedule::OnDemand
                                           : Schedule::RoundRobin;
}

bool stepsByStride(const CallBase &Init) {
  return roleOf(Init) == Role::StaticInit &&
         scheduleOf(Init) == Schedule::RoundRobin &&
         none_of(ShareOperands(Init).Upper->users(), IsaPred<LoadInst>);
}

} // namespace adapt

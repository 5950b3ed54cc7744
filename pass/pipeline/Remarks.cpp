#include "pass/pipeline/Remarks.h"

#include "pass/LoopHints.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace adapt {
namespace {

std::string cycles(uint32_t Fractions) {
  return formatv("{0:F1}", double(Fractions) / int(ADAPT_CYCLE));
}

StringRef nameOf(DependenceClass Class) {
  switch (Class) {
  case DependenceClass::Independent:
    return "independent";
  case DependenceClass::Recurrence:
    return "recurrence";
  case DependenceClass::Unknown:
    return "unknown";
  }
  llvm_unreachable("all classes are named");
}

void addFigures(DiagnosticInfoOptimizationBase &Remark, const Decision &Made) {
  const adapt_loop_plan &Plan = Made.Plan;
  const MemoryPlan &Memory = Made.Chosen->Memory;
  Remark << "; dependences: " << ore::NV("Dependences", nameOf(Memory.Class));
  if (Plan.verdict == ADAPT_TRANSFORM && !Memory.Checks.empty())
    Remark << ", overlap checks: " << ore::NV("Checks", Memory.Checks.size());
  if (Plan.verdict == ADAPT_TRANSFORM && !Memory.Forwarded.empty())
    Remark << ", loads forwarded: "
           << ore::NV("Forwarded", Memory.Forwarded.size());
  if (!Plan.pace.ordered)
    return;
  double Gain = double(Made.Original.ordered) / Plan.pace.ordered;
  Remark << "; interval " << ore::NV("Interval", cycles(Plan.pace.ordered))
         << " cycles against bounds of "
         << ore::NV("ResourceBound", cycles(Plan.bounds.resources))
         << " (resources) and "
         << ore::NV("RecurrenceBound", cycles(Plan.bounds.recurrence))
         << " (recurrences); modelled gain "
         << ore::NV("Gain", formatv("{0:F2}", Gain).str()) << "x";
}

OptimizationRemarkMissed missed(const Loop &L, const Refusal &Why,
                                Method Wanted) {
  OptimizationRemarkMissed Remark(Wanted == Method::Unroll ? UnrollPassName
                                                           : PipelinePassName,
                                  Why.Name, L.getStartLoc(), L.getHeader());
  Remark << "loop left as it is: " << Why.Reason;
  return Remark;
}

Refusal refusalOf(adapt_verdict Verdict) {
  switch (Verdict) {
  case ADAPT_TOO_SHORT:
    return {"TooShort", "it has too few iterations to repay the set-up"};
  case ADAPT_NO_REGISTERS:
    return {"NoRegisters", "its values do not fit in the registers; split it"};
  case ADAPT_NOT_LEGAL:
    return {"NotLegal", "no load can run as early as this ordering needs; "
                        "declare the pointers restrict"};
  case ADAPT_TOO_LARGE:
    return {"TooLarge", "its kernel would be too large to schedule; split it"};
  default:
    return {"NoGain", "no schedule gains enough"};
  }
}

} // namespace

void Remarks::say(const Loop &L, const DiagnosticInfoOptimizationBase &Remark) {
  if (!L.getStartLoc() ||
      Said.emplace(L.getStartLoc().get(), Remark.getMsg()).second)
    L.getHeader()->getContext().diagnose(Remark);
}

void Remarks::left(const Loop &L, const Refusal &Why) {
  say(L, missed(L, Why, Wanted));
}

void Remarks::decided(const Loop &L, const Decision &Made) {
  const adapt_kernel &Kernel = Made.Plan.kernel;
  if (Made.Plan.verdict != ADAPT_TRANSFORM) {
    OptimizationRemarkMissed Remark =
        missed(L, refusalOf(adapt_verdict(Made.Plan.verdict)), Wanted);
    addFigures(Remark, Made);
    say(L, Remark);
    return;
  }
  constexpr StringLiteral Methods[] = {"unroll", "esl", "sel", "modulo"};
  bool Unrolled = Kernel.method == ADAPT_UNROLL;
  OptimizationRemark Remark(Unrolled && Made.Scheduled ? UnrollPassName
                                                       : PipelinePassName,
                            !Made.Scheduled ? "Forwarded"
                            : Unrolled      ? "Unrolled"
                                            : "Pipelined",
                            L.getStartLoc(), L.getHeader());
  if (Made.Scheduled)
    Remark << (Unrolled ? "loop rescheduled" : "loop pipelined") << ": method "
           << ore::NV("Method", Methods[Kernel.method]) << ", ";
  else
    Remark << "loop keeps a recurrence in registers: ";
  Remark << "unroll factor " << ore::NV("Unroll", unsigned(Kernel.unroll))
         << ", stages " << ore::NV("Stages", unsigned(Kernel.stages));
  addFigures(Remark, Made);
  Remark << "; runs from " << ore::NV("LeastTrips", Made.Plan.least_trips)
         << " iterations";
  say(L, Remark);
}

} // namespace adapt

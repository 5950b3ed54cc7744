// Reads a Machine from a machine file's `core`.
#include "pass/Fields.h"
#include "pass/pipeline/Machine.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned MostCycles = 200;

constexpr StringRef OperationNames[Machine::Operations] = {
    "integer",      "multiply",  "divide",         "load",
    "store",        "float_add", "float_multiply", "float_multiply_add",
    "float_divide", "branch"};

Machine readTables(Fields Core) {
  Core.allow({"issue_width", "in_order", "ordered_writes", "registers", "units",
              "operations"});
  Machine Described;
  Described.InOrder = Core.flag("in_order", true);
  Described.Core.ordered_writes = Core.flag("ordered_writes", false);
  Described.Core.width = Core.number("issue_width", 16);
  Fields Units = Core.object("units");
  SmallVector<StringRef> UnitNames = Units.names();
  if (UnitNames.size() > ADAPT_UNITS)
    Units.fail("", "may have at most " + Twine(ADAPT_UNITS) + " kinds");
  for (auto [Count, Name] : zip(Described.Core.units, UnitNames))
    Count = Units.number(Name, ADAPT_UNIT_COUNT);
  Fields Operations = Core.object("operations");
  Operations.allow(OperationNames);
  for (auto [Timing, Name] : zip(Described.Timings, OperationNames)) {
    Fields Operation = Operations.object(Name);
    Operation.allow({"latency", "unit", "occupancy"});
    Timing = {
        Operation.number("latency", MostCycles),
        unsigned(find(UnitNames, Operation.text("unit")) - UnitNames.begin()),
        Operation.number("occupancy", MostCycles, 1)};
    if (Timing.Unit == UnitNames.size())
      Operation.fail("unit", "must be the name of one of core.units");
  }
  return Described;
}

} // namespace

Machine Machine::read(Fields Core) {
  bool Short = Core.get("superpipelined");
  if (Short)
    Core.allow({"superpipelined", "registers"});
  Machine Described =
      Short ? Machine::superpipelined(Core.number("superpipelined", MostCycles))
            : readTables(Core);
  if (Core.get("registers")) {
    constexpr StringRef Files[] = {"integer", "float"};
    Fields Registers = Core.object("registers");
    Registers.allow(Files);
    for (auto [Count, Name] : zip(Described.Core.registers, Files))
      Count = Registers.number(Name, INT8_MAX, 0);
  }
  return Described;
}

} // namespace adapt

// Reads a Machine from JSON.
#include "pass/pipeline/Machine.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned FormatVersion = 1;
constexpr uint64_t MostBytes = 1 << 20;
constexpr unsigned MostNesting = 64, MostCycles = 200;

constexpr StringRef OperationNames[Machine::Operations] = {
    "integer",      "multiply",  "divide",         "load",
    "store",        "float_add", "float_multiply", "float_multiply_add",
    "float_divide", "branch"};

/// An object's fields. The first fault is kept, and later reads give defaults.
class Fields {
public:
  Fields(const json::Value *Given, std::string Path, std::string &Fault)
      : Object(Given ? Given->getAsObject() : nullptr), Path(std::move(Path)),
        Fault(Fault) {
    if (!Object)
      fail("", Given ? "must be an object" : "is missing");
  }

  void fail(StringRef Name, const Twine &Why) {
    std::string Field = pathOf(Name);
    if (Fault.empty())
      Fault = ((Field.empty() ? "the file" : json::fixUTF8(Field)) + " " + Why)
                  .str();
  }
  const json::Value *get(StringRef Name) const {
    return Object ? Object->get(Name) : nullptr;
  }
  StringRef text(StringRef Name) const {
    return get(Name) ? get(Name)->getAsString().value_or("") : "";
  }
  Fields object(StringRef Name) const {
    return {get(Name), pathOf(Name), Fault};
  }

  SmallVector<StringRef> names() const {
    SmallVector<StringRef> Names;
    if (Object)
      append_range(Names, make_first_range(*Object));
    sort(Names);
    return Names;
  }

  /// A misspelt field would otherwise be ignored.
  void allow(ArrayRef<StringRef> Known) {
    for (StringRef Name : names())
      if (!is_contained(Known, Name))
        fail(Name, "is not one of " + join(Known, ", "));
  }

  unsigned number(StringRef Name, unsigned Most,
                  std::optional<unsigned> Default = {}) {
    if (!get(Name) && Default)
      return *Default;
    int64_t Given = get(Name) ? get(Name)->getAsInteger().value_or(0) : 0;
    if (Given >= 1 && Given <= Most)
      return Given;
    fail(Name, "must be a whole number from 1 to " + Twine(Most));
    return 1;
  }

  bool flag(StringRef Name, bool Default) {
    if (get(Name) && !get(Name)->getAsBoolean())
      fail(Name, "must be true or false");
    return get(Name) ? get(Name)->getAsBoolean().value_or(Default) : Default;
  }

private:
  std::string pathOf(StringRef Name) const {
    return Path + (Path.empty() || Name.empty() ? "" : ".") + Name.str();
  }

  const json::Object *Object;
  std::string Path, &Fault;
};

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

Machine readMachine(Fields File) {
  if (File.text("format") != "adapt-machine")
    File.fail("format", "must be \"adapt-machine\"");
  if (File.number("version", INT_MAX) > FormatVersion)
    File.fail("version", "is newer than " + Twine(FormatVersion) +
                             ", the latest that this release of Adapt reads");
  File.allow({"format", "version", "name", "core"});
  Fields Core = File.object("core");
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

/// Editors on Windows add a byte order mark, or save UTF-16.
Expected<std::string> readText(StringRef Path) {
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close(
      [&] { consumeError(errorCodeToError(sys::fs::closeFile(*File))); });
  std::string Bytes(MostBytes + 1, 0);
  size_t Size = 0;
  for (size_t Got = 1; Got && Size <= MostBytes; Size += Got)
    if (Error Failed =
            sys::fs::readNativeFile(*File, {&Bytes[Size], Bytes.size() - Size})
                .moveInto(Got))
      return Failed;
  if (Size > MostBytes)
    return createStringError("the file is larger than 1 MiB");
  Bytes.resize(Size);
  ArrayRef Raw(Bytes.data(), Size);
  if (std::string Text;
      hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    return Text;
  StringRef Text = Bytes;
  Text.consume_front("\xef\xbb\xbf");
  return Text.str();
}

Expected<Machine> readFile(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  // LLVM's parser recurses without a limit.
  int Depth = 0;
  for (char C : *Text) {
    Depth += (C == '[' || C == '{') - (Depth && (C == ']' || C == '}'));
    if (Depth > int(MostNesting))
      return createStringError("the file nests too deeply");
  }
  Expected<json::Value> Parsed = json::parse(*Text);
  if (!Parsed)
    return createStringError("not JSON: " + toString(Parsed.takeError()));
  std::string Fault;
  Machine Described = readMachine({&*Parsed, "", Fault});
  if (!Fault.empty())
    return createStringError(Fault);
  return Described;
}

} // namespace

Expected<Machine> Machine::read(StringRef Path) {
  Expected<Machine> Described = readFile(Path);
  if (!Described)
    return createFileError(Path, Described.takeError());
  return Described;
}

} // namespace adapt

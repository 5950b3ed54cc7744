#include "pass/MachineFile.h"

#include "pass/Fields.h"
#include "pass/Versions.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace adapt {
namespace {

constexpr unsigned FormatVersion = ADAPT_MACHINE_VERSION;
constexpr uint64_t MostBytes = ADAPT_MOST_MACHINE_BYTES;
constexpr unsigned MostNesting = 64;

adapt_operation_costs readCosts(Fields Times) {
  constexpr unsigned LongestNs = 1000000;
  Times.allow(SmallVector<StringRef>(ArrayRef(adapt_operation_names)));
  adapt_operation_costs Costs{};
  for (auto [Cost, Name] : zip(Costs.cost, adapt_operation_names))
    Cost = Times.positive(Name, LongestNs) * ADAPT_WORK_PER_NS;
  return Costs;
}

adapt_thresholds readWindow(Fields Window) {
  Window.allow({"low", "high"});
  adapt_thresholds Bounds{Window.number("low", UINT32_MAX),
                          Window.number("high", UINT32_MAX)};
  if (Bounds.high < Bounds.low)
    Window.fail("high", "must not be below low");
  return Bounds;
}

adapt_team_costs readTeam(Fields &Team, bool HasEvents) {
  Team.allow({"threads", "fork_ns", "static", "cpu_time", "events", "points"});
  adapt_team_costs Costs{Team.number("threads", UINT16_MAX),
                         Team.number("fork_ns", UINT32_MAX),
                         Team.number("static", UINT32_MAX),
                         {readWindow(Team.object("cpu_time"))}};
  if (Team.get("points") && !Team.get("points")->getAsArray())
    Team.fail("points", "must be a list");
  if (HasEvents)
    Costs.window[ADAPT_EVENTS] = readWindow(Team.object("events"));
  else if (Team.get("events"))
    Team.fail("events", "needs calibration.counter to name the event");
  return Costs;
}

adapt_calibration readTeams(Fields Calibration) {
  adapt_calibration Measured{};
  StringRef Counter = Calibration.text("counter");
  if (const json::Value *Given = Calibration.get("counter");
      Given && !Given->getAsNull() &&
      (Counter.empty() || Counter.size() >= ADAPT_COUNTER_BYTES))
    Calibration.fail("counter", "must be null or the name of an event");
  copy(Counter.take_front(ADAPT_COUNTER_BYTES - 1), Measured.counter);
  uint64_t Previous = 1;
  for (Fields &Team : Calibration.list("teams", ADAPT_MOST_TEAMS)) {
    adapt_team_costs Costs = readTeam(Team, !Counter.empty());
    if (Costs.threads <= Previous)
      Team.fail("threads", "must be above " + Twine(Previous));
    Previous = Costs.threads;
    Measured.team[Measured.teams++] = Costs;
  }
  return Measured;
}

void readFields(Fields File, MachineFile &Into) {
  if (File.text("format") != "adapt-machine")
    File.fail("format", "must be \"adapt-machine\"");
  if (File.number("version", INT_MAX) > FormatVersion)
    File.fail("version", "is newer than " + Twine(FormatVersion) +
                             ", the latest that this release of Adapt reads");
  File.allow({"format", "version", "name", "core", "calibration"});
  if (File.get("calibration")) {
    Fields Calibration = File.object("calibration");
    Calibration.allow({"operation_ns", "counter", "teams"});
    Into.Costs = readCosts(Calibration.object("operation_ns"));
    Into.Teams = readTeams(Calibration);
  } else if (!File.get("core")) {
    File.fail("", "has neither core nor calibration");
  }
  if (File.get("core"))
    Into.Core = Machine::read(File.object("core"));
}

/// Editors on Windows add a byte order mark, or save UTF-16.
Expected<std::string> readText(StringRef Path) {
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  auto Close = onExit(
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

Error readFile(StringRef Path, MachineFile &Into) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  // LLVM's parser recurses without a limit.
  int Depth = 0;
  bool Quoted = false, Escaped = false;
  for (char C : *Text) {
    Quoted ^= C == '"' && !Escaped;
    Escaped = C == '\\' && !Escaped;
    if (Quoted)
      continue;
    Depth += (C == '[' || C == '{') - (Depth && (C == ']' || C == '}'));
    if (Depth > int(MostNesting))
      return createStringError("the file nests too deeply");
  }
  Expected<json::Value> Parsed = json::parse(*Text);
  if (!Parsed)
    return createStringError("not JSON: " + toString(Parsed.takeError()));
  std::string Fault;
  readFields({&*Parsed, "", Fault}, Into);
  return Fault.empty() ? Error::success() : createStringError(Fault);
}

} // namespace

MachineFile::MachineFile(StringRef Path) {
  if (Path.empty())
    return;
  if (Error Failed = readFile(Path, *this))
    Fault = toString(createFileError(Path, std::move(Failed)));
}

bool MachineFile::isUsable(LLVMContext &Context) const {
  if (!Fault.empty() && !Reported.exchange(true))
    Context.emitError("adapt: " + Fault);
  return Fault.empty();
}

} // namespace adapt

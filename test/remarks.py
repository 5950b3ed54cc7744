#!/usr/bin/env python3
"""Keeps docs/remarks/ in step with the plugin. Usage: remarks.py BUILD CASE

A remark's name is a CamelCase string in the sources. So that none can be spelt in
another way, each place that gives a remark its name must pass such a string, or be one of RELAYS.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs/remarks"

# Each page, and the sources of its remarks.
PAGES = {
    "regions.md": ("pass/omp/", "cost-model/advice.c"),
    "loops.md": ("pass/pipeline/",),
    "look-ahead.md": ("pass/ahead/",),
    "offload.md": ("pass/offload/", "cost-model/hazard.c"),
}

# Expressions that only pass on a name which is a string in the same page's sources.
RELAYS = {
    "pass/omp/Description.cpp": {"Blocker->name()", "Pending->name()", "Name"},
    "pass/pipeline/Remarks.cpp": {"Why.Name"},
    "pass/ahead/AheadPass.cpp": {"nameOf(Why)"},
    "pass/offload/Remarks.cpp": {"adapt_hazards[Found->Kind].name"},
}

STRING = r'"(?:\\.|[^"\\\n])*"'
NAME = r'"([A-Z]\w*[a-z]\w*)"'
# The keys of a remark's arguments, parts of symbols, and the plugin's own name.
NOT_NAMES = rf"(?:ore::NV\(|\.contains\(|LLVM_PLUGIN_API_VERSION,|\)>\()\s*{NAME}"
REMARK_TYPE = r"\b(?:OptimizationRemark(?!Emitter)|DiagnosticInfo\w*Optimization)\w*"
# What comes before the arguments of a place that names a remark, and which of them is the name.
NAMING = {
    rf"{REMARK_TYPE}(?:\s+\w+)?\s*[({{]": 1,
    r"\bremarkMissed\(": 0,
    r"\bRefusal(?:\s+\w+\s*=?)?\s*\{(?=[^;]*\")|\b(?:Leave\(|left\(\w+,)\s*\{": 0,
    r'\{(?=\s*"[^"\s]+",\s*\(?"[a-z]+ )': 0,  # a name and its sentence
    r'\[ADAPT_\w+\] =(?=\s*"[^"\s]+",)': 0,
}


@dataclass
class Entry:
    page: str
    name: str
    text: str

    def __str__(self) -> str:
        return f"docs/remarks/{self.page}: {self.name}"

    def examples(self) -> list[str]:
        return re.findall(r"^```c\n(.+?)^```$", self.text, re.M | re.S)


def entries() -> Iterator[Entry]:
    for page in sorted(MANUAL.glob("*.md")):
        for name, text in re.findall(
            r"^### +(.*?) *$(.*?)(?=^#{1,3} |\Z)", page.read_text("utf-8-sig"), re.M | re.S
        ):
            yield Entry(page.name, name, text)


def sources() -> Iterator[tuple[str, str, str | None]]:
    """Yields each file's path, its code without comments, and its page."""
    for folder in "pass", "cost-model":
        for file in sorted((ROOT / folder).rglob("*")):
            if file.suffix not in {".c", ".cpp", ".h", ".def", ".inc"}:
                continue
            path = str(file.relative_to(ROOT))
            code = re.sub(
                rf"({STRING}|'(?:\\.|[^'\\])')|//[^\n]*|/\*.*?\*/",
                lambda found: found[1] or "",
                file.read_text("utf-8"),
                flags=re.S,
            )
            yield path, code, next((p for p in PAGES if path.startswith(PAGES[p])), None)


def arguments(code: str) -> list[str]:
    """Splits the list whose opening bracket came just before the code."""
    found, depth = [""], 0
    for token in re.finditer(rf"{STRING}|.", code, re.S):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0:
            break
        if token[0] == "," and depth == 0:
            found.append("")
        else:
            found[-1] += token[0]
    return [" ".join(argument.split()) for argument in found]


def toolchain(build: Path) -> dict[str, str]:
    return dict(word.split("=", 1) for word in shlex.split((build / "toolchain").read_text()))


def recorded_names(entry: Entry, example: str, build: Path) -> set[str]:
    """Compiles with the command at the top of the entry's page."""
    page = (MANUAL / entry.page).read_text("utf-8-sig")
    tools = toolchain(build)
    command = re.findall(r"^    clang\S* (.*)", page, re.M)[0]
    command = command.replace("-fpass-plugin=libAdapt.so", tools["clang_flags"])
    flags = re.match(r"// Flags: (.*)", example)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "example.c").write_text(example, "utf-8")
        words = [
            word.replace("=PLUGIN", f"={build}/libAdapt.so")
            for word in [tools["clang"], *shlex.split(f"{command} {flags[1] if flags else ''}")]
        ]
        # Generating code takes most of the time, and adds no remark of Adapt's.
        if subprocess.run([*words, "-emit-llvm", "-Wall", "-Werror"], cwd=scratch).returncode:
            sys.exit(f"FAIL: {entry}: the example does not compile")
        record = Path(scratch, "example.opt.yaml").read_text("utf-8")
    return set(re.findall(r"^Pass: +adapt-\S+\nName: +(\S+)$", record, re.M))


def test_examples_give_their_remarks(build: Path) -> Iterator[str]:
    documented = {entry.name for entry in entries()}
    for entry in entries():
        for example in entry.examples():
            # LLVM 19 obeys `unroll` before the plugin sees the loop.
            if toolchain(build)["llvm_version"] == "19" and entry.name == "LookAheadDisabled":
                example = re.sub(r"unroll \d+", "clang loop pipeline(disable)", example)
            names = recorded_names(entry, example, build)
            if entry.name not in names:
                yield f"{entry}: the example gives only {sorted(names)}"
            for name in sorted(names - documented):
                yield f"{entry}: the example also gives {name}, which has no entry"


def test_entries_are_complete(_: Path) -> Iterator[str]:
    for entry in entries():
        if not re.match(r"\s*\w", entry.text):
            yield f"{entry}: does not start with its meaning"
        if not entry.examples():
            yield f"{entry}: has no example"
        if not re.search(r"^\*\*Remedy:\*\* +\S+ \S", entry.text, re.M):
            yield f"{entry}: has no remedy"


def test_manual_and_sources_have_the_same_names(_: Path) -> Iterator[str]:
    documented = [(entry.page, entry.name) for entry in entries()]
    emitted = set()
    for path, code, page in sources():
        for name in re.findall(NAME, re.sub(NOT_NAMES, "", code)):
            emitted.add((page, name))
            if page is None:
                yield f"{path}: {name} looks like a remark; extend PAGES, or else NOT_NAMES"
            elif (page, name) not in documented:
                yield f"{path}: {name} has no entry in docs/remarks/{page}"
    for entry in entries():
        if (entry.page, entry.name) not in emitted:
            yield f"{entry}: no source in PAGES has this name"
        if documented.count((entry.page, entry.name)) > 1:
            yield f"{entry}: has several entries"


def test_sources_spell_out_every_name(_: Path) -> Iterator[str]:
    for path, code, page in sources():
        if page is None:
            if re.search(REMARK_TYPE, code):
                yield f"{path}: has remarks, but no page in PAGES"
            continue
        # An alias, a subclass, a macro or a template could construct a remark out of sight.
        for use in re.finditer(rf"{REMARK_TYPE}(?!\w|\s*(?:&|\w*\s*[({{]|\w+ =)).*", code):
            yield f"{path}: cannot follow `{use[0]}`"
        for opening, position in NAMING.items():
            for place in re.finditer(opening, code):
                given = arguments(code[place.end() :])
                if re.fullmatch(r"(const )?[\w:]+ [&*]?\w+", given[0]):
                    continue  # a function's parameters
                name = given[min(position, len(given) - 1)]
                spelt = re.fullmatch(rf'(?:[^?"]+\? {NAME} : )*{NAME}', name)
                if not spelt and name not in RELAYS.get(path, ()):
                    yield f"{path}: the name `{name}` is neither a CamelCase string nor in RELAYS"


if __name__ == "__main__":
    failures = list(globals()[f"test_{sys.argv[2]}"](Path(sys.argv[1]).resolve()))
    sys.exit("\n".join(f"FAIL: {failure}" for failure in failures) or 0)

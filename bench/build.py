"""Builds each program in each variant, through one generated ninja file."""

import hashlib
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tool import run_tool
from toolchain import CLANG, CLANGXX, FLANG, loading_flags
from workload import Program, Recipe

# By source suffix. A program is linked by the last of these that it uses.
LLVM = {".c": CLANG, ".cc": CLANGXX, ".cpp": CLANGXX, ".f90": FLANG}
GCC = {".c": "gcc", ".cc": "g++", ".cpp": "g++", ".f90": "gfortran"}

# There is no `deps = gcc`, because ninja drops from its own dependency log
# whatever the current selection of programs does not mention.
RULES = """\
rule compile
  command = $compiler $flags -MD -MF $out.d -c $in -o $out
  depfile = $out.d
  description = $out
rule compile_fortran
  command = $compiler $flags -J $modules -c $in -o $out
  description = $out
rule link
  command = $compiler $flags $in $libraries -lm -o $out
  description = $out
"""
PLUGIN_STAMP = "plugin.sha256"
MACHINE_FILE = "machine.json"
WITH_PLUGIN = {"adapt", "calibrated"}


def executable(program: Program, variant: str) -> Path:
    """Relative to the work folder."""
    return Path(variant, program.name, program.name)


def escape(path: Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "$ ").replace(":", "$:")


def variable(name: str, words: Iterable[str]) -> str:
    return f"  {name} = {shlex.join(words).replace('$', '$$')}"


def compile_flags(recipe: Recipe, variant: str, plugin: Path, compiler: str) -> list[str]:
    threading = recipe.plain_flags if variant == "plain" else ["-fopenmp", *recipe.openmp_flags]
    flags = ["-O2", *threading, *recipe.flags]
    if variant == "threshold":
        flags.append("-DDEVICE_THRESHOLD=0")
    if variant in WITH_PLUGIN:
        flags += loading_flags(plugin, compiler)
    if variant == "calibrated":
        flags += ["-mllvm", f"-adapt-machine={MACHINE_FILE}"]
    return flags


def statements(target: Path, recipe: Recipe, variant: str, plugin: Path) -> Iterator[str]:
    compilers = GCC if variant == "gcc" else LLVM
    stamp = PLUGIN_STAMP if variant in WITH_PLUGIN else ""
    if variant == "calibrated":
        stamp += f" {MACHINE_FILE}"

    objects = []
    last_fortran = ""
    for source in recipe.sources:
        output = escape(target.with_name(f"{source.parent.name}-{source.name}.o"))
        if source.suffix == ".f90":
            yield f"build {output}: compile_fortran {escape(source)} | {stamp} {last_fortran}"
            yield variable("modules", [str(target.parent)])
            last_fortran = output
        else:
            yield f"build {output}: compile {escape(source)} | {stamp}"
        compiler = compilers[source.suffix]
        yield variable("compiler", [compiler])
        yield variable("flags", compile_flags(recipe, variant, plugin, compiler))
        objects.append(output)

    language = max((source.suffix for source in recipe.sources), key=list(compilers).index)
    yield f"build {escape(target)}: link {' '.join(objects)}"
    yield variable("compiler", [compilers[language]])
    yield variable("flags", [] if variant == "plain" else ["-fopenmp"])
    yield variable("libraries", recipe.libraries)


def require_plugin(plugin: Path) -> None:
    if not plugin.is_file():
        raise SystemExit(f"bench: {plugin} is missing; build it, or leave adapt out of --columns")


def stamp_plugin(plugin: Path, stamp: Path) -> None:
    """Relinking the plugin to the same bytes must not rebuild every program."""
    require_plugin(plugin)
    digest = hashlib.sha256(plugin.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.write_text(digest)


def build(programs: Mapping[Program, set[str]], plugin: Path, work: Path, jobs: int) -> None:
    """Takes the variants of each program."""
    wanted = {variant for variants in programs.values() for variant in variants}
    work.mkdir(parents=True, exist_ok=True)
    if wanted & WITH_PLUGIN:
        stamp_plugin(plugin, work / PLUGIN_STAMP)
    if "calibrated" in wanted and not (work / MACHINE_FILE).exists():
        run_tool(str(plugin.with_name("adapt")), "calibrate", "-o", str(work / MACHINE_FILE))
    lines = [RULES]
    for program, variants in programs.items():
        folder = program.folder(work)
        folder.mkdir(parents=True, exist_ok=True)
        recipe = program.prepare(folder)
        for variant in sorted(variants):
            lines += statements(executable(program, variant), recipe, variant, plugin)
    (work / "build.ninja").write_text("\n".join(lines) + "\n")
    if subprocess.run(["ninja", f"-j{jobs}"], cwd=work).returncode != 0:
        raise SystemExit("bench: the build failed")

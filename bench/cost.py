"""Measures what the plugin adds to the time of compiling and of starting a program."""

import argparse
import os
import random
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

import cost_sources
from build import LLVM, compile_flags, require_plugin
from options import positive, select
from ratio import geometric_mean, paired
from run import select_groups
from timing_table import print_row
from tool import Usage, measure_tool, run_tool
from toolchain import BUILD, CLANG, llvm_tool, loading_flags

Command = Sequence[str | Path]
LIBRARY_MODE = ["-mllvm", "-adapt-runtime=library"]


def interleave(commands: Mapping[str, Command], rounds: int) -> dict[str, list[Usage]]:
    runs: dict[str, list[Usage]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name in random.sample(list(commands), len(commands)):
            runs[name].append(measure_tool(*commands[name]))
    return runs


def print_additions(label: str, commands: Mapping[str, Command], rounds: int) -> None:
    """The first command is the stock one."""
    stock, *others = interleave(commands, rounds).values()
    added = (median(run.wall - base.wall for run, base in zip(runs, stock)) for runs in others)
    cells = [f"{1000 * median(run.wall for run in stock):.2f}"]
    print_row(label, [*cells, *(f"{1000 * seconds:+.2f}" for seconds in added)])


def compilations(source: Path, plugin: Path, *flags: str) -> dict[str, Command]:
    compiler = LLVM[source.suffix]
    stock = [compiler, "-O2", "-fopenmp", *flags, "-c", str(source), "-o", "out.o"]
    embed = [*stock, *loading_flags(plugin, compiler)]
    return {"stock": stock, "embed": embed, "library": [*embed, *LIBRARY_MODE]}


def projects(options: argparse.Namespace) -> None:
    rounds = options.rounds or 3
    print(f"\nProjects ({rounds} rounds): median seconds of CPU; paired ratios with 95% intervals")
    print_row("", ["files", "stock", "adapt"], ["adapt/stock"])
    groups = select_groups(options.workloads, options.only)
    ratios = []
    for program in dict.fromkeys(w.program for group in groups.values() for w in group):
        program.folder(options.work).mkdir(parents=True, exist_ok=True)
        recipe = program.prepare(program.folder(options.work))
        totals = {"stock": [0.0] * rounds, "adapt": [0.0] * rounds}
        for source in recipe.sources:
            compiler = LLVM[source.suffix]
            start = [compiler, "-c", str(source), "-o", "out.o"]
            commands = {
                variant: [*start, *compile_flags(recipe, variant, options.plugin, compiler)]
                for variant in totals
            }
            for variant, runs in interleave(commands, rounds).items():
                totals[variant] = [total + run.cpu for total, run in zip(totals[variant], runs)]
        ratios.append(paired(totals["adapt"], totals["stock"]))
        cells = [str(len(recipe.sources)), *(f"{median(times):.2f}" for times in totals.values())]
        print_row(program.name, cells, [str(ratios[-1])])
    print_row("geometric mean", ["", "", ""], [str(geometric_mean(ratios))])


def tiny_compilations(plugin: Path) -> Iterator[tuple[str, dict[str, Command]]]:
    for name, text in cost_sources.TINY.items():
        Path(name).write_text(text)
        yield name, compilations(Path(name), plugin)
    source = Path("region.c")
    yield "region.c, ThinLTO", compilations(source, plugin, "-flto=thin")
    run_tool(*compilations(source, plugin, "-emit-llvm", "-Xclang", "-disable-llvm-passes")["stock"])
    stock = [llvm_tool("opt"), "-O2", "out.o", "-o", "out.bc"]
    embed = [*stock, f"-load-pass-plugin={plugin}"]
    yield "region.c, opt", {"stock": stock, "embed": embed, "library": [*embed, LIBRARY_MODE[1]]}


def tiny(options: argparse.Namespace) -> None:
    rounds = options.rounds or 31
    print(f"\nTiny files ({rounds} rounds): median ms, and what each mode adds")
    print_row("", ["stock", "embed", "library"])
    for label, commands in tiny_compilations(options.plugin):
        print_additions(label, commands, rounds)


def start(options: argparse.Namespace) -> None:
    rounds = options.rounds or 2001
    print(f"\nWhole runs of a program that does nothing ({rounds} rounds): median ms, and the addition")
    print_row("", ["stock", "adapt"])
    Path("start.c").write_text(cost_sources.START)
    stock = [CLANG, "-O2", "-fopenmp", "start.c"]
    run_tool(*stock, "-o", "stock")
    run_tool(*stock, *loading_flags(options.plugin), "-o", "adapt")
    for way in "nothing", "loop", "small region", "fixed region":
        print_additions(way, {name: [f"./{name}", way] for name in ("stock", "adapt")}, rounds)


def scale(options: argparse.Namespace) -> None:
    print("\nLarge files: median seconds of CPU and peak MiB, and those over stock's")
    print_row("", ["stock s", "adapt s", "ratio", "stock MiB", "adapt MiB", "ratio"])
    for shape in cost_sources.SHAPES:
        for size in shape.size, 10 * shape.size:
            source = Path("large.c")
            source.write_text(shape.write(size))
            commands = compilations(source, options.plugin, *shape.flags)
            del commands["library"]
            runs = interleave(commands, options.rounds or 1).values()
            cells = []
            for stock, adapt in (
                [median(run.cpu for run in side) for side in runs],
                [median(run.mib for run in side) for side in runs],
            ):
                cells += [f"{stock:.2f}", f"{adapt:.2f}", f"{adapt / stock:.2f}"]
            print_row(f"{size} {shape.name}", cells)


PARTS: list[Callable[[argparse.Namespace], None]] = [projects, tiny, start, scale]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench cost", description=__doc__)
    add = parser.add_argument

    def absolute(text: str) -> Path:
        return Path(text).resolve()

    add("parts", nargs="?", metavar="PART[,PART]", help=", ".join(p.__name__ for p in PARTS))
    add("--plugin", type=absolute, default=str(BUILD / "libAdapt.so"))
    add("--work", type=absolute, default=str(BUILD / "bench"), help="folder for sources")
    add("--only", default="debian", metavar="NAME[,NAME]", help="projects; default: %(default)s")
    add("--workloads", type=absolute, metavar="FILE.py", help="a file that defines more WORKLOADS")
    add("--rounds", type=positive, metavar="N")
    options = parser.parse_args()
    require_plugin(options.plugin)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for part in select(PARTS, options.parts, lambda part: {part.__name__}):
            part(options)


if __name__ == "__main__":
    main()

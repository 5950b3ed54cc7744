"""Times `adapt report` on generated reports in which every rank has entered every region."""

import argparse
import os
import random
import statistics
import tempfile
from dataclasses import astuple
from pathlib import Path

from options import positive
from tool import measure_tool

TEAM = 8
FORK_NS = 1520


def version(name: str, entries: int, ns: int) -> str:
    reason = '"measured faster"' if entries else "null"
    return f'"{name}": {{"reason": {reason}, "entries": {entries}, "seconds": {ns / 1e9:.9f}}}'


def region(index: int, dice: random.Random) -> str:
    """As the runtime writes it, with one to five sizes and a full timeline."""
    fixed = index % 10 == 0
    sizes = []
    for step in range(1 + index % 5):
        work = 1024 << (index % 7 + 2 * step)
        entries = dice.randrange(1, 20000)
        if fixed or work > 30000:
            sizes.append([work, 0, 0, entries, entries * (FORK_NS + work // 16 // TEAM)])
        else:
            sizes.append([work, entries, entries * work // 16, 8, 16 * FORK_NS])
    _, serial, serial_ns, parallel, parallel_ns = (sum(column) for column in zip(*sizes))
    start = "-" * dice.randrange(8) + ("9" if fixed else "0") * dice.randrange(40)
    obstacle = '"calls through a pointer", "cause": "IndirectCall"'
    return (
        f'\n    {{"file": "src/solver/part{index // 20}.c", "line": {10 + 30 * (index % 20)}, '
        f'"function": "update_field_{index}", "class": "{"fixed" if fixed else "resizable"}", '
        + (f'"obstacle": {obstacle}, ' if fixed else '"obstacle": null, "cause": null, ')
        + f'"threads": {TEAM}, "team": {TEAM}, "fork_ns": {FORK_NS}, "iteration_work": 15, '
        f'"reason": "measured faster", "versions": {{'
        f'\n      {version("serial", serial, serial_ns)},'
        f'\n      {version("parallel", parallel, parallel_ns)}}},'
        f'\n      "sizes": {str(sizes).replace(" ", "")}, "timeline": "{start:9<64}"}}'
    )


def write_report(path: Path, rank: int, regions: int) -> None:
    dice = random.Random(rank)
    rows = ",".join(region(index, dice) for index in dice.sample(range(regions), regions))
    path.write_text(
        f'{{\n  "format": "adapt-report",\n  "version": 1,\n  "pid": {1000 + rank},\n'
        f'  "policy": "auto",\n  "rank": {rank},\n  "seconds": 1090.5,\n  "counter": null,\n'
        f'  "step_ns": {1 << 34},\n  "regions": [{rows}\n  ],\n  "loops": [\n  ]\n}}\n'
    )


def run(options: argparse.Namespace, folder: Path) -> None:
    files = [folder / f"run.{rank}.json" for rank in range(options.ranks)]
    for rank, path in enumerate(files):
        write_report(path, rank, options.regions)
    size = sum(path.stat().st_size for path in files)
    print(
        f"{options.ranks} reports of {options.regions} regions, {size / 1e6:.0f} MB, "
        f"on {len(os.sched_getaffinity(0))} cores; medians of {options.rounds}\n"
        "output  wall s  (range)      CPU s  peak MiB"
    )
    outputs = {"table": "--rows=all", "HTML": f"--html={folder / 'report.html'}"}
    for name, flag in outputs.items():
        command = [options.adapt, "report", flag, *map(str, files)]
        runs = [measure_tool(*command) for _ in range(options.rounds)]
        wall, cpu, memory = zip(*map(astuple, runs))
        print(
            f"{name:6} {statistics.median(wall):7.2f}  ({min(wall):.2f}-{max(wall):.2f}) "
            f"{statistics.median(cpu):6.2f} {max(memory):9.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench report", description=__doc__)
    add = parser.add_argument
    add("--adapt", default="build/adapt", metavar="PROGRAM")
    add("--ranks", type=positive, default=64, metavar="N", help="default: %(default)s")
    add("--regions", type=positive, default=10000, metavar="N", help="default: %(default)s")
    add("--rounds", type=positive, default=5, metavar="N", help="default: %(default)s")
    add("--keep", type=Path, metavar="FOLDER", help="leave the reports and the page here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        run(options, folder)


if __name__ == "__main__":
    main()

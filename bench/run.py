"""Compares Adapt with stock OpenMP runtimes and with the best fixed thread count."""

import argparse
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

import catalog
from build import build
from comparison import LIMIT, Comparison
from measure import ADAPT, COLUMNS, PUBLISHED, STOCK, Column, Runner
from options import positive, select
from region_coverage import print_coverage
from scenario import CORES, SCENARIOS, Scenario
from timing_table import TimingTable
from toolchain import BUILD
from workload import Workload


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--plugin", type=Path, default=BUILD / "libAdapt.so")
    add("--work", type=Path, default=BUILD / "bench", help="folder for sources and builds")
    add("--only", metavar="NAME[,NAME]", help="workloads, programs or groups")
    add(
        "--columns",
        metavar="NAME[,NAME]",
        help=f"of {', '.join(column.name for column in COLUMNS)}; {LIMIT} names those that set it, "
        f"and {PUBLISHED} the paper's policies",
    )
    add("--scenario", metavar="NAME[,NAME]", help=f"of {', '.join(s.name for s in SCENARIOS)}")
    add("--rounds", type=positive, default=7, metavar="N", help="default: %(default)s")
    add("--timeout", type=positive, default=20, metavar="SECONDS", help="default: %(default)s")
    add("--jobs", type=positive, default=CORES, metavar="N", help="compilers to run at once")
    add("--workloads", type=Path, metavar="FILE.py", help="a file that defines more WORKLOADS")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--list", action="store_true", help="print the workloads' names")
    mode("--build-only", action="store_true")
    mode("--coverage", action="store_true", help="print only which regions Adapt may change")
    return parser.parse_args()


def select_groups(extra: Path | None, only: str | None) -> dict[str, list[Workload]]:
    workloads = list(catalog.WORKLOADS)
    if extra:
        if not extra.is_file():
            raise SystemExit(f"bench: {extra} is missing")
        workloads += runpy.run_path(str(extra.resolve()))["WORKLOADS"]
    groups: dict[str, list[Workload]] = {}
    for workload in select(workloads, only, lambda w: {w.name, w.program.name, w.group}):
        groups.setdefault(workload.group, []).append(workload)
    return groups


def columns_for(workload: Workload, chosen: Sequence[Column]) -> list[Column]:
    if workload.peers:
        return [c for c in COLUMNS if c.family == workload.peers or c in (STOCK, ADAPT)]
    return [column for column in chosen if not (column.family and column.sets_limit)]


def compare(
    runner: Runner,
    scenario: Scenario,
    group: Sequence[Workload],
    columns: Sequence[Column],
    rounds: int,
) -> bool:
    """Returns whether Adapt finished every workload, with stock's output."""
    workloads = [workload for workload in group if scenario.suits(workload)]
    if not workloads:
        return True
    table = TimingTable(columns)
    setting = f"{scenario.threads_per_core * CORES} threads on {CORES} cores, {rounds} rounds"
    table.print_heading(f"{group[0].group}, {scenario.name} ({setting})", group[0].self_timed)
    for workload in workloads:
        table.add(Comparison(workload, runner.measure(workload, scenario, columns, rounds)))
    table.print_means()
    return not any(row.broken() for row in table.rows)


def main() -> int:
    options = parse_options()
    groups = select_groups(options.workloads, options.only)
    scenarios = select(SCENARIOS, options.scenario, lambda scenario: {scenario.name})
    scenarios = [scenario for scenario in scenarios if scenario.by_default or options.scenario]
    columns = select(
        COLUMNS,
        ADAPT.name if options.coverage else options.columns,
        lambda column: {column.name, LIMIT if column.sets_limit else column.family or column.name},
    )
    columns = [column for column in columns if options.columns or not column.family]
    if options.list:
        for name, group in groups.items():
            print(f"{name}:", *(workload.name for workload in group))
        return 0

    runner = Runner(options.work.resolve(), options.timeout)
    variants = {
        workload.program: {column.variant for column in columns_for(workload, columns)}
        for group in groups.values()
        for workload in group
    }
    build(variants, options.plugin.resolve(), runner.work, options.jobs)
    if options.build_only:
        return 0

    passed = True
    if not options.coverage:
        for scenario in scenarios:
            wanted = [c for c in columns if scenario.shared or options.columns or not c.for_sharing]
            for group in groups.values():
                suited = columns_for(group[0], wanted)
                passed &= compare(runner, scenario, group, suited, options.rounds)
    if ADAPT in columns and not options.scenario:
        passed &= print_coverage(runner, groups)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

"""Compares Adapt's loops with those of stock clang, gcc and LLVM's MachinePipeliner."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from build import require_plugin
from loop_columns import ADAPT, COLUMNS, GCC, STOCK, WITH_PLUGIN, Columns
from loop_compile_time import print_compile_times
from loop_kernels import LOOPS, MOST_TRIPS, SETS, KernelSet, keep_kernels, read_set
from loop_modelled import Modeller
from loop_native import MEMORY, Timer, kernel_cases, memory_cases
from loop_targets import IN_ORDER, X86, Target, host
from measure import Runner
from options import positive, select
from scenario import CORES
from tool import ToolFailure
from toolchain import BUILD

MODELLED, NATIVE, COMPILE_TIME = "modelled", "native", "compile-time"
NAMES = "NAME[,NAME]"
NATIVE_TIMEOUT_SECONDS = 300


def trip_count(text: str) -> int:
    if positive(text) > MOST_TRIPS:
        raise argparse.ArgumentTypeError(f"the arrays allow at most {MOST_TRIPS} trips")
    return int(text)


def power_of_two(text: str) -> int:
    if positive(text).bit_count() != 1:
        raise argparse.ArgumentTypeError(f"{text} is not a power of two")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench loops", description=__doc__)
    add = parser.add_argument
    add("mode", nargs="?", choices=[MODELLED, NATIVE, COMPILE_TIME], default=MODELLED)
    add("--plugin", type=Path, default=BUILD / "libAdapt.so")
    add("--flags", default="", help="more flags for the plugin's columns, as --flags='...'")
    add("--work", type=Path, default=BUILD / "bench-loops", help="folder for builds")
    cpus = ", ".join(target.cpu for target in IN_ORDER)
    add("--cpus", metavar=NAMES, help=f"of {cpus}; natively, one name to use in place of 'native'")
    add("--sets", metavar=NAMES, help=f"of {', '.join(SETS)}; natively also {MEMORY}")
    add("--file", type=Path, metavar="FILE.c", help="your own kernels, in place of the sets")
    add("--kernels", metavar=NAMES, help="kernels or memory-bound programs; implies --per-kernel")
    add("--columns", metavar=NAMES, help=f"of {', '.join(COLUMNS)}; {STOCK} is always run")
    add("--per-kernel", action="store_true", help="print a row for each kernel")
    add("--trips", type=trip_count, default=1000, metavar="N", help="default: %(default)s")
    add("--rounds", type=positive, default=7, metavar="N", help="of timing; default: %(default)s")
    add("--table", type=power_of_two, default=1024, metavar="MIB", help="the large tables' size")
    add("--jobs", type=positive, default=CORES, metavar="N", help="tools to run at once")
    options = parser.parse_args()
    options.per_kernel |= options.kernels is not None
    return options


def choose_columns(options: argparse.Namespace, default: Sequence[str]) -> Columns:
    names = select(COLUMNS, options.columns or ",".join(default), lambda name: {name})
    if set(names) & set(WITH_PLUGIN):
        require_plugin(options.plugin)
    return Columns([STOCK, *names], options.plugin.resolve(), shlex.split(options.flags))


def choose_sets(options: argparse.Namespace, valid: Sequence[str]) -> list[KernelSet]:
    if options.file:
        return [read_set(options.file)]
    names = select(valid, options.sets, lambda name: {name})
    return [read_set(LOOPS / f"{name}.c") for name in names if name != MEMORY]


def choose_targets(options: argparse.Namespace, valid: Sequence[Target]) -> list[Target]:
    return select(valid, options.cpus, lambda target: {target.cpu})


def run_modelled(options: argparse.Namespace, pool: ThreadPoolExecutor) -> bool:
    columns = choose_columns(options, COLUMNS)
    modeller = Modeller(columns, options.trips, options.per_kernel, options.work.resolve(), pool)
    sets = keep_kernels(choose_sets(options, SETS), options.kernels)
    passed = True
    for target in choose_targets(options, IN_ORDER):
        for kernels in sets:
            passed &= modeller.compare(target, kernels)
    return passed


def run_native(options: argparse.Namespace, pool: ThreadPoolExecutor) -> bool:
    sets = choose_sets(options, [*SETS, MEMORY])
    cases = [case for kernels in sets for case in kernel_cases(kernels, options.trips)]
    if not options.file and MEMORY in (options.sets or MEMORY).split(","):
        cases += memory_cases(options.table)
    cases = select(cases, options.kernels, lambda case: {case.name})
    target = host(options.cpus or "native")
    runner = Runner(options.work.resolve() / NATIVE, NATIVE_TIMEOUT_SECONDS)
    timer = Timer(runner, options.rounds, pool)
    passed = True
    for group in dict.fromkeys(case.workload.group for case in cases):
        columns = choose_columns(options, [ADAPT, GCC] if group == MEMORY else COLUMNS)
        members = [case for case in cases if case.workload.group == group]
        per_case = options.per_kernel or group == MEMORY
        passed &= timer.compare(members, columns.compilers(target), per_case)
    return passed


def run_compile_time(options: argparse.Namespace) -> bool:
    if options.columns or options.kernels:
        raise SystemExit(f"bench: {COMPILE_TIME} takes neither --columns nor --kernels")
    targets = choose_targets(options, [X86, *IN_ORDER])
    sets = choose_sets(options, SETS)
    print_compile_times(choose_columns(options, [ADAPT]), targets, sets, options.rounds)
    return True


def main() -> int:
    options = parse_options()
    try:
        with ThreadPoolExecutor(options.jobs) as pool:
            if options.mode == MODELLED:
                passed = run_modelled(options, pool)
            elif options.mode == NATIVE:
                passed = run_native(options, pool)
            else:
                passed = run_compile_time(options)
    except ToolFailure as failure:
        raise SystemExit(f"bench: {failure}") from None
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

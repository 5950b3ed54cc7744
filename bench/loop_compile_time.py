"""Measures what the plugin adds to the time of compiling the kernels."""

import os
import random
from collections.abc import Sequence
from statistics import median

from loop_columns import ADAPT, STOCK, Columns
from loop_kernels import KernelSet
from loop_targets import Target
from ratio import paired
from timing_table import print_row
from tool import measure_tool


def print_compile_times(
    columns: Columns, targets: Sequence[Target], sets: Sequence[KernelSet], rounds: int
) -> None:
    print(f"\nCompile time ({rounds} rounds): median ms of CPU; paired ratios with 95% intervals")
    print_row("", [STOCK, ADAPT], [f"{ADAPT}/{STOCK}"])
    for target in targets:
        compilers = columns.compilers(target)
        times = {name: [0.0] * rounds for name in (STOCK, ADAPT)}
        for turn in range(rounds):
            for kernels in sets:
                for name in random.sample(list(times), len(times)):
                    command = [*compilers[name], "-c", str(kernels.source), "-o", os.devnull]
                    times[name][turn] += measure_tool(*command).cpu
        cells = (f"{1000 * median(seconds):.0f}" for seconds in times.values())
        print_row(target.cpu, cells, [str(paired(times[ADAPT], times[STOCK]))])

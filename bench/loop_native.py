"""Times the kernels and the memory-bound programs on this machine."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from build import executable
from comparison import Comparison
from loop_columns import ADAPT, STOCK, must_match_stock
from loop_kernels import LOOPS, KernelSet, input_image, uses_floats
from measure import Column, Runner
from ratio import Ratio, geometric_mean
from scenario import SCENARIOS
from timing_table import print_row
from tool import run_tool
from toolchain import CLANG
from workload import Program, Recipe, Workload

MEMORY = "memory"
SMALL_TABLE_KIB = 16


@dataclass(frozen=True)
class Case:
    workload: Workload
    uses_floats: bool

    @property
    def name(self) -> str:
        return self.workload.name


def kernel_cases(kernels: KernelSet, trips: int) -> Iterator[Case]:
    def prepare(folder: Path) -> Recipe:
        """Stock clang compiles the driver, so that it is the same in every column."""
        (folder / "input").write_bytes(input_image([trips]))
        driver = folder / "driver.o"
        source = LOOPS / "timing_driver.c"
        run_tool(CLANG, "-O2", kernels.driver_flag, "-c", source, "-o", driver)
        return Recipe([kernels.source, driver])

    program = Program(kernels.name, prepare)
    for number, kernel in enumerate(kernels.kernels):
        workload = Workload(kernel.name, kernels.name, program, [str(number)], self_timed=True)
        yield Case(workload, kernel.uses_floats)


def program_cases(stem: str, arguments: Mapping[str, str]) -> Iterator[Case]:
    source = LOOPS / MEMORY / f"{stem}.c"
    program = Program(stem, lambda _: Recipe([source]))
    for suffix, argument in arguments.items():
        workload = Workload(f"{stem}-{suffix}", MEMORY, program, [argument], self_timed=True)
        yield Case(workload, uses_floats(source.read_text()))


def memory_cases(large_table_mib: int) -> Iterator[Case]:
    tables = {"large": str(1024 * large_table_mib), "small": str(SMALL_TABLE_KIB)}
    for stem in "gather", "hash_probe", "sparse_rows":
        yield from program_cases(stem, tables)
    yield from program_cases("recurrence", {"restrict": "restrict", "plain": "plain"})


def problems(case: Case, row: Comparison) -> Iterator[str]:
    expected = row.results[STOCK].outputs
    for column, series in row.results.items():
        if not series.complete:
            yield f"{column}: FAILED: {series.failure or 'time-out'}"
        elif must_match_stock(column, case.uses_floats) and series.outputs != expected:
            yield f"{column}: WRONG RESULT {sorted(series.outputs)}, not {sorted(expected)}"


def print_ratios(
    label: str, stock: str, ratios: Mapping[str, Ratio | None], note: str = ""
) -> None:
    """Only Adapt's interval fits on the line."""
    cells = [f"{ratio.mean:.2f}" if ratio else "-" for ratio in ratios.values()]
    interval = [str(ratios[ADAPT] or "-")] if ADAPT in ratios else []
    print_row(label, [stock, *cells], interval, note)


@dataclass(frozen=True)
class Timer:
    runner: Runner
    rounds: int
    pool: ThreadPoolExecutor

    def build(self, program: Program, compilers: Mapping[str, Sequence[str]]) -> None:
        folder = program.folder(self.runner.work)
        folder.mkdir(parents=True, exist_ok=True)
        sources = program.prepare(folder).sources

        def link(column: str) -> None:
            output = self.runner.work / executable(program, column)
            output.parent.mkdir(parents=True, exist_ok=True)
            run_tool(*compilers[column], *sources, "-o", output)

        list(self.pool.map(link, compilers))

    def compare(
        self, cases: Sequence[Case], compilers: Mapping[str, Sequence[str]], per_case: bool
    ) -> bool:
        """Returns whether every column ran, with stock's results."""
        for program in dict.fromkeys(case.workload.program for case in cases):
            self.build(program, compilers)
        columns = [Column(name, name) for name in compilers]
        others = [name for name in compilers if name != STOCK]
        group = cases[0].workload.group
        print(f"\n{group}, timed natively ({self.rounds} rounds): stock's time over each column's")
        print_row("", ["ns a trip", *others], ["adapt, 95% interval"] if ADAPT in others else [])
        passed = True
        rows = []
        for case in cases:
            results = self.runner.measure(case.workload, SCENARIOS[0], columns, self.rounds)
            row = Comparison(case.workload, results)
            rows.append(row)
            if per_case:
                stock = f"{median(row.times(STOCK)):.2f}" if row.finished(STOCK) else "-"
                ratios = {name: row.ratio(STOCK, name) for name in others}
                print_ratios(case.name, stock, ratios, "slower" if row.slower() else "")
            for problem in problems(case, row):
                print(f"  {case.name}, {problem}")
                passed = False
        if passed and group != MEMORY:
            print_summary(rows, others)
        return passed


def print_summary(rows: Sequence[Comparison], columns: Sequence[str]) -> None:
    ratios = {name: [r for row in rows if (r := row.ratio(STOCK, name))] for name in columns}
    print_ratios("geometric mean", "", {name: geometric_mean(ratios[name]) for name in columns})
    worst = {name: min(ratios[name], key=lambda ratio: ratio.mean) for name in columns}
    slower = sum(row.slower() for row in rows)
    print_ratios("worst", "", worst, f"{slower} slower" if ADAPT in columns else "")

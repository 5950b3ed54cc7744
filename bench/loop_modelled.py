"""Compares the columns' modelled cycles, spills and code size."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from loop_columns import PIPELINER, STOCK, Columns, must_match_stock
from loop_kernels import HELD_OUT, KernelSet
from loop_mca import Model
from loop_targets import Target
from loop_trace import Traced, trace
from timing_table import print_row
from tool import ToolFailure

SHORT_TRIPS = range(4, 17)


@dataclass(frozen=True)
class Report:
    """One set on one CPU."""

    cpu: str
    kernels: KernelSet
    # By column, then by kernel.
    columns: Mapping[str, Mapping[str, Traced]]
    cycles: Mapping[str, int]
    per_kernel: bool

    def heading(self, what: str) -> None:
        print(f"\n{self.cpu}, {self.kernels.name}: {what}")
        print_row("", self.columns)

    def row(self, label: str, cell: Callable[[str], str], note: str = "") -> None:
        print_row(label, map(cell, self.columns), note=note)

    def speedup(self, column: str, kernel: str, trips: Sequence[int]) -> float:
        stock, other = (self.columns[name][kernel].traces for name in (STOCK, column))
        return geometric_mean(self.cycles[stock[n]] / self.cycles[other[n]] for n in trips)

    def print_speedups(self, trips: Sequence[int]) -> None:
        span = f"{trips[0]} trips" if len(trips) == 1 else f"{trips[0]} to {trips[-1]} trips"
        self.heading(f"stock's modelled cycles over each column's, at {span}")
        stock = self.columns[STOCK]
        ratios = {
            column: {kernel: self.speedup(column, kernel, trips) for kernel in stock}
            for column in self.columns
        }
        for kernel in stock if self.per_kernel else ():
            each = sum(self.cycles[stock[kernel].traces[n]] for n in trips) / sum(trips)
            note = f"stock takes {each:.2f} a trip"
            self.row(kernel, lambda column: f"{ratios[column][kernel]:.2f}", note)
        self.row("geometric mean", lambda column: f"{geometric_mean(ratios[column].values()):.2f}")
        self.row("worst", lambda column: f"{min(ratios[column].values()):.2f}", self.worst(ratios))

    def worst(self, ratios: Mapping[str, Mapping[str, float]]) -> str:
        """Names the weakest kernel of the first column after stock, unless it is held out."""
        column = next((name for name in ratios if name != STOCK), None)
        if column is None or self.kernels.name == HELD_OUT:
            return ""
        return f"{column}: {min(ratios[column], key=ratios[column].__getitem__)}"

    def changed(self, column: str) -> int:
        stock, own = self.columns[STOCK], self.columns[column]
        return sum(own[name].code.mnemonics != stock[name].code.mnemonics for name in own)

    def print_code(self) -> None:
        self.heading(f"the code of {len(self.kernels.kernels)} modelled kernels")
        codes = {
            column: {name: traced.code for name, traced in kernels.items()}
            for column, kernels in self.columns.items()
        }
        for name in codes[STOCK] if self.per_kernel else ():
            cells = (f"{code[name].spills}/{code[name].size}" for code in codes.values())
            print_row(name, cells, note="spills/bytes")
        self.row("spills", lambda c: str(sum(code.spills for code in codes[c].values())))
        self.row("bytes", lambda c: str(sum(code.size for code in codes[c].values())))
        self.row("kernels unlike stock", lambda column: str(self.changed(column)))

    def wrong_results(self) -> list[str]:
        return [
            f"{column}: WRONG RESULT from {kernel.name} at {trips} trips"
            for column, own in self.columns.items()
            for kernel in self.kernels.kernels
            if must_match_stock(column, kernel.uses_floats)
            if (trips := differing_trips(own[kernel.name], self.columns[STOCK][kernel.name]))
        ]


def differing_trips(one: Traced, other: Traced) -> str:
    return ", ".join(str(n) for n in one.checksums if one.checksums[n] != other.checksums[n])


@dataclass(frozen=True)
class Modeller:
    columns: Columns
    trips: int
    per_kernel: bool
    work: Path
    pool: ThreadPoolExecutor

    def compare(self, target: Target, kernels: KernelSet) -> bool:
        """Returns whether every column ran, with stock's results."""
        folder = self.work / target.cpu
        trips = sorted({self.trips, *SHORT_TRIPS})
        jobs = {
            column: self.pool.submit(
                trace, kernels, target, compiler, trips, folder / kernels.name / column
            )
            for column, compiler in self.columns.compilers(target).items()
        }
        traced, problems = {}, []
        for column, job in jobs.items():
            try:
                traced[column] = job.result()
            except ToolFailure as failure:
                if column == STOCK:
                    raise
                problems.append(f"{column}: FAILED: {failure}")

        runs = [run for column in traced.values() for run in column.values()]
        traces = {text for run in runs for text in run.traces.values()}
        cycles = Model(target, folder).score(traces, self.pool)
        report = Report(target.cpu, kernels, traced, cycles, self.per_kernel)
        report.print_speedups([self.trips])
        report.print_speedups(SHORT_TRIPS)
        report.print_code()
        if PIPELINER in traced and not report.changed(PIPELINER):
            optional = target.architecture.pipeliner
            print(f"  MachinePipeliner {'never fired' if optional else 'is part of stock'} here")
        problems += report.wrong_results()
        for problem in problems:
            print(f"  {problem}")
        return not problems

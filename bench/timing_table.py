"""Prints the times of one group of workloads, each row as soon as it is measured."""

from collections.abc import Iterable, Sequence
from statistics import median

from comparison import LIMIT, Comparison
from measure import ADAPT, PLAIN, PUBLISHED, STOCK, Column, Series
from ratio import Ratio, geometric_mean

RATIOS = [(STOCK.name, LIMIT), (STOCK.name, ADAPT.name), (ADAPT.name, LIMIT)]


def print_row(label: str, times: Iterable[str], ratios: Iterable[str] = (), note: str = "") -> None:
    cells = [*(f"{cell:>9}" for cell in times), *(f"{cell:>23}" for cell in ratios)]
    print(f"{label:<22}{' '.join(cells)}  {note}".rstrip(), flush=True)


def time_cell(comparison: Comparison, column: str) -> str:
    if times := comparison.times(column):
        value = median(times) * (1 if comparison.workload.self_timed else 1000)
        return f"{value:.1f}" if value < 1000 else f"{value:.0f}"
    series = comparison.results.get(column, Series())
    return "time-out" if series.timed_out_after else "failed" if series.failure else "-"


def overhead_cell(comparison: Comparison, column: str) -> str:
    pairs = zip(comparison.times(column), comparison.times(PLAIN.name))
    added = [time - plain for time, plain in pairs]
    return f"{median(added):+.1f}" if added and column not in (PLAIN.name, LIMIT) else ""


def brief(ratio: Ratio | None) -> str:
    return str(ratio or "-").split()[0]


class TimingTable:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = [column.name for column in columns]
        if any(column.sets_limit for column in columns):
            self.columns.append(LIMIT)
        self.ratios = [pair for pair in RATIOS if set(pair) <= set(self.columns)]
        self.published = [column.name for column in columns if column.family == PUBLISHED]
        self.rows: list[Comparison] = []

    def print_heading(self, title: str, self_timed: bool) -> None:
        unit = "ns per call" if self_timed else "ms"
        print(f"\n{title}: median {unit}; paired ratios with 95% intervals")
        print_row("", self.columns, map("/".join, self.ratios))

    def add(self, row: Comparison) -> None:
        self.rows.append(row)
        print_row(
            row.workload.name,
            (time_cell(row, column) for column in self.columns),
            (str(row.ratio(*pair) or "-") for pair in self.ratios),
            ", ".join(row.verdicts()),
        )
        if row.workload.shows_overhead and row.finished(PLAIN.name):
            print_row("  added to plain", (overhead_cell(row, column) for column in self.columns))
        if self.published and row.finished(ADAPT.name):
            ratios = {column: row.ratio(column, ADAPT.name) for column in self.columns}
            ahead = [c for c in self.published if (ratio := ratios[c]) and ratio.high < 1]
            print_row(
                "  over adapt",
                (brief(ratio) for ratio in ratios.values()),
                note=", ".join(f"{column} is faster: {ratios[column]}" for column in ahead),
            )
        for column, series in row.results.items():
            if series.failure:
                print(f"  {column}: {series.failure}")
        if row.mismatch():
            for side in STOCK, ADAPT:
                print(f"  {side.name} printed {sorted(row.outputs(side))!r:.400}")

    def print_means(self) -> None:
        """A mean that lacked a workload would flatter whichever column failed on it."""
        if len(self.rows) == 1:
            return

        def mean(pair: tuple[str, str]) -> Ratio | None:
            ratios = [ratio for row in self.rows if (ratio := row.ratio(*pair))]
            return geometric_mean(ratios) if len(ratios) == len(self.rows) else None

        base = LIMIT if LIMIT in self.columns else ADAPT.name
        print_row(
            f"geometric mean / {base}",
            (brief(mean((column, base))) for column in self.columns),
            (str(mean(pair) or "-") for pair in self.ratios),
        )

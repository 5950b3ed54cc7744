"""Turns one workload's runs into ratios and verdicts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from build import WITH_PLUGIN
from measure import ADAPT, COLUMNS, STOCK, Column, Series
from ratio import Ratio, paired
from workload import Workload

LIMIT = "limit"
TOLERATED_SLOWDOWN = 1.03
ADAPTED = [column for column in COLUMNS if column.variant in WITH_PLUGIN]


@dataclass(frozen=True)
class Comparison:
    workload: Workload
    results: Mapping[str, Series]

    def finished(self, column: str) -> bool:
        return column in self.results and self.results[column].complete

    def times(self, column: str) -> list[float]:
        """Per round; empty for a column that was not run or did not finish."""
        if column == LIMIT:
            return self.limit_times()
        if not self.finished(column):
            return []
        return [sum(parts.values()) for parts in self.results[column].rounds]

    def limit_times(self) -> list[float]:
        """Each part takes the column with the best median.

        The best of each round would instead count lucky runs as attainable.
        """
        candidates = [
            self.results[column.name].rounds
            for column in COLUMNS
            if column.sets_limit and self.finished(column.name)
        ]
        if not candidates:
            return []
        best = [
            min(([parts[part] for parts in rounds] for rounds in candidates), key=median)
            for part in candidates[0][0]
        ]
        return [sum(parts) for parts in zip(*best)]

    def ratio(self, numerator: str, denominator: str) -> Ratio | None:
        top, bottom = self.times(numerator), self.times(denominator)
        if top and bottom:
            return paired(top, bottom)
        cut_short = self.results.get(numerator, Series()).timed_out_after
        if cut_short and bottom and not self.workload.self_timed:
            return Ratio(math.log(cut_short / median(bottom)), math.inf, lower_bound=True)
        return None

    def slower(self) -> bool:
        speedup = self.ratio(STOCK.name, ADAPT.name)
        return speedup is not None and speedup.high < 1 / TOLERATED_SLOWDOWN

    def outputs(self, column: Column) -> set[str]:
        return self.results.get(column.name, Series()).outputs

    def mismatch(self) -> bool:
        expected = self.outputs(STOCK)
        return bool(expected) and any(self.outputs(column) - expected for column in ADAPTED)

    def unchecked(self) -> bool:
        """Without stock's output, agreeing with another column has to do.

        Disagreeing proves nothing, since results may depend on the team size.
        """
        others = [self.outputs(column) for column in COLUMNS if column not in ADAPTED]
        return not self.outputs(STOCK) and bool(self.outputs(ADAPT).difference(*others))

    def broken(self) -> bool:
        """Whether the benchmark as a whole must fail."""
        adapt_stopped = any(c.name in self.results and not self.finished(c.name) for c in ADAPTED)
        stock_failed = self.results.get(STOCK.name, Series()).failure is not None
        return self.mismatch() or adapt_stopped or stock_failed

    def verdicts(self) -> list[str]:
        findings = {
            "slower": self.slower(),
            "OUTPUT DIFFERS": self.mismatch(),
            "stock's output varies": len(self.outputs(STOCK)) > 1,
            "output unchecked": self.unchecked(),
        }
        return [finding for finding, holds in findings.items() if holds]

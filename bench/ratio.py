"""Geometric means of paired ratios, with their 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev


def student_t(freedom: int) -> float:
    """The 97.5% quantile: exact where its series converges badly, else within 1%."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


@dataclass(frozen=True)
class Ratio:
    log_mean: float
    # Half the width of the interval; infinite when one pair is all there is.
    log_margin: float
    # The numerator was cut short by a time-out.
    lower_bound: bool = False

    @property
    def mean(self) -> float:
        return math.exp(self.log_mean)

    @property
    def high(self) -> float:
        return math.exp(self.log_mean + self.log_margin)

    def __str__(self) -> str:
        mean = f"{self.mean:.2f}"
        if self.lower_bound:
            return f">{mean}"
        if math.isinf(self.log_margin):
            return mean
        return f"{mean} [{math.exp(self.log_mean - self.log_margin):.2f}, {self.high:.2f}]"


def paired(numerators: Sequence[float], denominators: Sequence[float]) -> Ratio:
    logs = [math.log(top / bottom) for top, bottom in zip(numerators, denominators, strict=True)]
    if len(logs) == 1:
        return Ratio(logs[0], math.inf)
    return Ratio(fmean(logs), student_t(len(logs) - 1) * stdev(logs) / math.sqrt(len(logs)))


def geometric_mean(ratios: Sequence[Ratio]) -> Ratio:
    """The interval covers the noise in these workloads, not the choice of them."""
    return Ratio(
        fmean(ratio.log_mean for ratio in ratios),
        math.hypot(*(ratio.log_margin for ratio in ratios)) / len(ratios),
        any(ratio.lower_bound for ratio in ratios),
    )

"""Runs a workload's columns in interleaved rounds under one scenario."""

import os
import random
import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from build import executable
from workload import Workload

CORES = len(os.sched_getaffinity(0))
PART_TIME = re.compile(r"^ns (\S+) (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Scenario:
    name: str
    threads_per_core: int

    def threads(self, workload: Workload) -> int:
        return workload.threads or self.threads_per_core * CORES

    def suits(self, workload: Workload) -> bool:
        return workload.threads is None or self.threads_per_core == 1


SCENARIOS = [Scenario("idle", 1), Scenario("oversubscribed", 4)]


@dataclass(frozen=True)
class Column:
    name: str
    variant: str
    environment: Mapping[str, str] = field(default_factory=dict)
    sets_limit: bool = False


def thread_column(count: int) -> Column:
    # The thread limit also binds programs that hard-code num_threads.
    environment = {"OMP_NUM_THREADS": str(count), "OMP_THREAD_LIMIT": str(count)}
    return Column(f"{count}-thread", "stock", environment, sets_limit=True)


STOCK = Column("stock", "stock")
PLAIN = Column("plain", "plain", sets_limit=True)
ADAPT = Column("adapt", "adapt")
COLUMNS = [
    STOCK,
    Column("gcc", "gcc"),
    Column("dynamic", "stock", {"OMP_DYNAMIC": "true"}),
    *map(thread_column, range(1, CORES + 1)),
    PLAIN,
    ADAPT,
]


@dataclass
class Series:
    """One column's runs. It ends at its first time-out or failure."""

    # Per round, the time of each part; a program timed from outside has one part.
    rounds: list[dict[str, float]] = field(default_factory=list)
    outputs: set[str] = field(default_factory=set)
    timed_out_after: float | None = None
    failure: str | None = None

    @property
    def complete(self) -> bool:
        return self.timed_out_after is None and self.failure is None


@dataclass(frozen=True)
class Runner:
    work: Path
    timeout: float

    def run(self, workload: Workload, scenario: Scenario, column: Column, series: Series) -> None:
        """Adds one run to the series."""
        environment = {
            **os.environ,
            "OMP_NUM_THREADS": str(scenario.threads(workload)),
            **column.environment,
        }
        start = time.perf_counter()
        try:
            done = subprocess.run(
                [self.work / executable(workload.program, column.variant), *workload.arguments],
                cwd=workload.program.folder(self.work),
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            series.timed_out_after = self.timeout
            return
        parts = {"whole": time.perf_counter() - start}
        if workload.self_timed:
            parts = {part: float(ns) for part, ns in PART_TIME.findall(done.stderr)}
        if done.returncode != 0 or not parts:
            series.failure = f"exit status {done.returncode}: {done.stderr.strip()[:300]}"
            return
        series.rounds.append(parts)
        series.outputs.add(workload.stable_output(done.stdout))

    def measure(
        self, workload: Workload, scenario: Scenario, columns: Sequence[Column], rounds: int
    ) -> dict[str, Series]:
        results = {column.name: Series() for column in columns}
        for _ in range(rounds):
            for column in random.sample(columns, len(columns)):
                if results[column.name].complete:
                    self.run(workload, scenario, column, results[column.name])
        return results

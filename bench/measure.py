"""Runs a workload's columns in interleaved rounds under one scenario."""

import os
import random
import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from build import executable
from scenario import CORES, Scenario
from workload import Workload

PART_TIME = re.compile(r"^ns (\S+) (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Column:
    name: str
    variant: str
    environment: Mapping[str, str] = field(default_factory=dict)
    sets_limit: bool = False
    # Left out, unless asked for, of scenarios with one process.
    for_sharing: bool = False
    # Left out unless asked for, by its own name or by this one.
    family: str | None = None
    arguments: Sequence[str] = ()


def thread_column(count: int) -> Column:
    # The thread limit also binds programs that hard-code num_threads.
    environment = {"OMP_NUM_THREADS": str(count), "OMP_THREAD_LIMIT": str(count)}
    return Column(f"{count}-thread", "stock", environment, sets_limit=True)


def share_column(rule: str) -> Column:
    return Column(rule, "adapt", {"ADAPT_SHARE": rule}, for_sharing=True)


def policy_column(policy: str) -> Column:
    return Column(policy, "calibrated", {"ADAPT_POLICY": policy}, family=PUBLISHED)


def place_column(place: str) -> Column:
    return Column(place, "adapt", {"ADAPT_OFFLOAD": place}, sets_limit=True, family="places")


def threshold_column(size: int) -> Column:
    """A stock build that keeps smaller pieces on the host."""
    words = ["--threshold", str(size)]
    return Column(f"if-{size}", "threshold", sets_limit=True, family="thresholds", arguments=words)


PUBLISHED = "published"
STOCK = Column("stock", "stock")
PLAIN = Column("plain", "plain", sets_limit=True)
ADAPT = Column("adapt", "adapt")
COLUMNS = [
    STOCK,
    Column("gcc", "gcc"),
    Column("dynamic", "stock", {"OMP_DYNAMIC": "true"}),
    Column("passive", "stock", {"OMP_WAIT_POLICY": "passive"}, for_sharing=True),
    *map(thread_column, range(1, CORES + 1)),
    PLAIN,
    *map(share_column, ["off", "wait", "rsr-1", "estimate-fold"]),
    *map(policy_column, ["static", "runtime", "f2t", "mrt", "smrt", "mrtr", "smrtr"]),
    Column("calibrated", "calibrated", family="calibrated"),
    Column("reporting", "adapt", {"ADAPT_REPORT": os.devnull}, family="reporting"),
    *map(place_column, ["host", "device"]),
    *map(threshold_column, [0, 24, 48, 99999]),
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
        program = self.work / executable(workload.program, column.variant)
        command = [*scenario.launcher(), str(program), *column.arguments, *workload.arguments]

        def run_copy(_: int) -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                command,
                cwd=workload.program.folder(self.work),
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=self.timeout,
            )

        start = time.perf_counter()
        try:
            with ThreadPoolExecutor(scenario.copies) as pool:
                copies = list(pool.map(run_copy, range(scenario.copies)))
        except subprocess.TimeoutExpired:
            series.timed_out_after = self.timeout
            return
        parts = {"whole": time.perf_counter() - start}
        for done in copies:
            if workload.self_timed:
                parts = {part: float(ns) for part, ns in PART_TIME.findall(done.stderr)}
            if done.returncode != 0 or not parts:
                series.failure = f"exit status {done.returncode}: {done.stderr.strip()[:300]}"
                return
            series.outputs.add(workload.stable_output(done.stdout))
        series.rounds.append(parts)

    def measure(
        self, workload: Workload, scenario: Scenario, columns: Sequence[Column], rounds: int
    ) -> dict[str, Series]:
        results = {column.name: Series() for column in columns}
        with scenario.background():
            for _ in range(rounds):
                for column in random.sample(columns, len(columns)):
                    if results[column.name].complete:
                        self.run(workload, scenario, column, results[column.name])
        return results

"""The conditions under which a workload is timed."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from workload import Workload

CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Scenario:
    name: str
    threads_per_core: int = 1
    # Started together, and timed until the last has ended.
    copies: int = 1
    # Processes that spin throughout, and know nothing of Adapt.
    neighbours: int = 0
    # Of one MPI job.
    ranks: int = 0
    by_default: bool = True

    @property
    def shared(self) -> bool:
        return self.copies + self.neighbours > 1 or self.ranks > 1

    def threads(self, workload: Workload) -> int:
        return workload.threads or self.threads_per_core * CORES

    def suits(self, workload: Workload) -> bool:
        if workload.peers:
            return not self.shared and self.threads_per_core == 1
        if workload.hybrid or self.ranks:
            return workload.hybrid and self.ranks > 0
        if self.shared:
            return not workload.self_timed
        return workload.threads is None or self.threads_per_core == 1

    def launcher(self) -> list[str]:
        options = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
        return ["mpirun", *options, "-n", str(self.ranks)] if self.ranks else []

    @contextmanager
    def background(self) -> Iterator[None]:
        spin = ["sh", "-c", "while :; do :; done"]
        spinners = [subprocess.Popen(spin) for _ in range(self.neighbours)]
        try:
            yield
        finally:
            for spinner in spinners:
                spinner.kill()
                spinner.wait()


SCENARIOS = [
    Scenario("idle"),
    Scenario("oversubscribed", threads_per_core=4),
    Scenario("pair", copies=2),
    Scenario("neighbour", neighbours=1),
    Scenario("mpirun", ranks=2),
    Scenario("crowd", copies=16, by_default=False),
]

"""What the catalogue, or a file given to --workloads, says about a program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    """How to compile a program. Fortran sources come in the order of their modules."""

    sources: Sequence[Path]
    flags: Sequence[str] = ()
    openmp_flags: Sequence[str] = ()
    plain_flags: Sequence[str] = ()
    libraries: Sequence[str] = ()


@dataclass(frozen=True)
class Program:
    """`prepare` gets the folder that the program will run in, and fills it.

    It is called before each build, so it must skip what it has already done.
    """

    name: str
    prepare: Callable[[Path], Recipe]

    def folder(self, work: Path) -> Path:
        return work / "programs" / self.name


@dataclass(frozen=True)
class Workload:
    name: str
    group: str
    program: Program
    arguments: Sequence[str] = ()
    # Reduces standard output to what stock reproduces from run to run.
    stable_output: Callable[[str], str] = str
    # Prints "ns PART VALUE" lines on stderr, which add up to the time of one call.
    self_timed: bool = False
    # So short that its cost is best read as a difference from the plain build.
    shows_overhead: bool = False
    # A team size of its own. Such a workload skips scenarios that enlarge the team.
    threads: int | None = None
    # Runs only under mpirun.
    hybrid: bool = False
    # For one that offloads: the family of columns that it has besides stock and Adapt. It runs
    # only on an idle machine.
    peers: str | None = None

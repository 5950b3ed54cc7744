"""The workloads, each sized to take a few tenths of a second on two idle cores."""

import os
from collections.abc import Iterator
from pathlib import Path

import debian_programs
from alignment import topology
from tool import run_tool
from workload import Program, Recipe, Workload

BENCH = Path(__file__).resolve().parent

# Cells along an edge and steps, for a size where threads lose, one near the
# crossover, and one where they clearly win.
APPLICATIONS = {
    "hydro.c": {"tiny": (12, 12000), "medium": (32, 7000), "large": (320, 150)},
    "multigrid.c": {"tiny": (16, 6000), "medium": (128, 1500), "large": (1024, 45)},
    "ssor.c": {"tiny": (8, 25000), "medium": (16, 15000), "large": (96, 120)},
    "shallow.f90": {"tiny": (12, 40000), "medium": (64, 25000), "large": (384, 1500)},
}

# With small pieces, large ones, and both.
EXAMPLES = {
    "strassen": {
        "small": "--leaf 16 768",
        "large": "--leaf 256 1536",
        "mixed": "--leaf 64 8 20 40 100 300 520 1100",
    },
    "shrink": {"small": "--generate 2000 --subsets 250", "large": "--generate 6000 --subsets 6"},
}


def single_file(source: Path) -> Program:
    flags = ["-std=c23", "-D_POSIX_C_SOURCE=200809L"] if source.suffix == ".c" else []
    return Program(source.stem, lambda _: Recipe([source], flags))


def debian() -> Iterator[Workload]:
    for program in [
        Program("cholmod", debian_programs.cholmod),
        Program("eigen-cg", lambda _: debian_programs.eigen("eigen_cg.cpp")),
        Program("eigen-product", lambda _: debian_programs.eigen("eigen_product.cpp")),
        Program("cimg", debian_programs.cimg),
        Program("imagequant", debian_programs.imagequant),
        Program("graphicsmagick", debian_programs.graphicsmagick),
    ]:
        yield Workload(program.name, "debian", program)
    soxr = Program("soxr", debian_programs.soxr)
    yield Workload("soxr-small", "debian", soxr, ["64"])
    yield Workload("soxr-large", "debian", soxr, ["16384"])
    fasttree = Program("fasttree", debian_programs.fasttree)
    yield Workload("fasttree", "debian", fasttree, ["-quiet", "-nt", "alignment.fasta"], topology)


def applications() -> Iterator[Workload]:
    for source, sizes in APPLICATIONS.items():
        program = single_file(BENCH / "apps" / source)
        for size, arguments in sizes.items():
            yield Workload(f"{program.name}-{size}", "apps", program, [str(n) for n in arguments])


def micro() -> Iterator[Workload]:
    axpy = single_file(BENCH / "micro/axpy.c")
    for sizes in ["16", "16-if", *(str(4**n) for n in range(3, 12)), "mixed", "rare-huge"]:
        tiny = sizes in ("16", "16-if")
        yield Workload(
            f"axpy-{sizes}", "micro", axpy, [sizes], self_timed=True, shows_overhead=tiny
        )
    fold = single_file(BENCH / "micro/fold.c")
    for threads in 2, 8:
        yield Workload(
            f"fold-{threads}", "micro", fold, self_timed=True, shows_overhead=True, threads=threads
        )


def hybrid() -> Iterator[Workload]:
    def recipe(_: Path) -> Recipe:
        flags, libraries = (
            run_tool("mpicc", f"--showme:{step}").split() for step in ("compile", "link")
        )
        return Recipe([BENCH / "apps/halo.c"], flags, libraries=libraries)

    halo = Program("halo", recipe)
    for size, arguments in {"medium": ["128", "60000"], "large": ["1024", "800"]}.items():
        yield Workload(f"halo-{size}", "hybrid", halo, arguments, hybrid=True)


def offloading(name: str, *folders: Path) -> Program:
    sources = [file for at in folders for file in (sorted(at.glob("*.c")) if at.is_dir() else [at])]
    targets = os.environ.get("OFFLOAD_FLAGS", "-fopenmp-targets=x86_64-pc-linux-gnu").split()
    # Debian does not put LLVM 19's libomptarget on the loader's path.
    linking = [*targets, "-frtlib-add-rpath"]
    return Program(name, lambda _: Recipe(sources, openmp_flags=targets, libraries=linking))


def targets() -> Iterator[Workload]:
    target = offloading("target", BENCH / "micro/target.c")
    for kernel, ranks in {"axpy": range(1, 7), "series": range(1, 6)}.items():
        for size in (str(16**rank) for rank in ranks):
            name = f"t-{kernel}-{size}"
            yield Workload(name, "targets", target, [kernel, size], self_timed=True, peers="places")


def examples() -> Iterator[Workload]:
    folder = BENCH.parent / "examples"
    for name, runs in EXAMPLES.items():
        program = offloading(name, folder / name, folder / "hybrid")
        for label, arguments in runs.items():
            words = arguments.split()
            yield Workload(f"{name}-{label}", "examples", program, words, peers="thresholds")


WORKLOADS = [*debian(), *applications(), *hybrid(), *micro(), *targets(), *examples()]

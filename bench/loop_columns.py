"""The ways of compiling a loop that the benchmark compares."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loop_targets import Target
from toolchain import loading_flags

STOCK, ADAPT, COUNT8, GCC, PIPELINER = "stock", "adapt", "count8", "gcc", "pipeliner"
METHODS = ["unroll", "esl", "sel", "modulo"]
WITH_PLUGIN = [ADAPT, *METHODS]
COLUMNS = [STOCK, *WITH_PLUGIN, COUNT8, GCC, PIPELINER]


def must_match_stock(column: str, uses_floats: bool) -> bool:
    """gcc fuses other multiplications and additions than clang, and so rounds differently."""
    return column != GCC or not uses_floats


@dataclass(frozen=True)
class Columns:
    names: Sequence[str]
    plugin: Path
    plugin_flags: Sequence[str]

    def compilers(self, target: Target) -> dict[str, list[str]]:
        """The start of a command, for each chosen column that the target has."""
        clang = [*target.clang, "-O3"]
        adapt = [*clang, *loading_flags(self.plugin), *self.plugin_flags]
        commands = {
            STOCK: clang,
            ADAPT: adapt,
            **{method: [*adapt, "-mllvm", f"-adapt-pipeline={method}"] for method in METHODS},
            COUNT8: [*clang, "-mllvm", "-unroll-count=8"],
            GCC: [*target.gcc, "-O3", *target.architecture.gcc_pipeliner, "-funroll-loops"],
        }
        if target.architecture.pipeliner is not None:
            commands[PIPELINER] = [*clang, *target.architecture.pipeliner]
        return {name: command for name, command in commands.items() if name in self.names}

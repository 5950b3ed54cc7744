"""Scores traces with llvm-mca, and remembers the scores from run to run."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loop_targets import Target
from tool import ToolFailure, run_tool
from toolchain import llvm_tool

# llvm-mca holds its whole input in memory, at several hundred bytes an instruction.
BATCH_CHARACTERS = 2_000_000
OPTIONS = "-iterations=1 -all-views=0 -summary-view -skip-unsupported-instructions=lack-sched"
SUMMARY = re.compile(r"Instructions: +(\d+)\nTotal Cycles: +(\d+)")
# The one instruction that a model may lack: Thumb's IT, which then counts as free.
IF_THEN = re.compile(r"^it[te]*\s", re.MULTILINE)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def batches(traces: Iterable[str]) -> list[list[str]]:
    result: list[list[str]] = []
    room = 0
    for trace in traces:
        if room <= 0:
            result.append([])
            room = BATCH_CHARACTERS
        result[-1].append(trace)
        room -= len(trace)
    return result


def plain_comparisons(assembly: str) -> str:
    """The Cortex-M7's model times only the quiet comparison of two registers."""
    return re.sub(r"(vcmp\S+\s+(\w+), )#0", r"\1\2", assembly.replace("vcmpe.", "vcmp."))


def modelled_length(trace: str) -> int:
    return trace.count("\n") + 1 - len(IF_THEN.findall(trace))


class Model:
    def __init__(self, target: Target, folder: Path) -> None:
        machine = [f"-mtriple={target.architecture.triple}", f"-mcpu={target.cpu}"]
        self.command = [llvm_tool("llvm-mca"), *machine, *OPTIONS.split()]
        identity = digest(run_tool(*self.command, "--version") + " ".join(self.command))
        self.file = folder / f"cycles-{identity}.json"
        self.known: dict[str, int] = json.loads(self.file.read_text()) if self.file.exists() else {}

    def simulate(self, traces: Sequence[str]) -> dict[str, int]:
        """Each region starts with an empty pipeline, as it would in a run of its own."""
        regions = "".join(f"# LLVM-MCA-BEGIN\n{trace}\n# LLVM-MCA-END\n" for trace in traces)
        summaries = SUMMARY.findall(run_tool(*self.command, stdin=plain_comparisons(regions)))
        if [int(length) for length, _ in summaries] != list(map(modelled_length, traces)):
            raise ToolFailure(f"{' '.join(self.command)}\nhas no timing for an instruction")
        return {digest(trace): int(cycles) for trace, (_, cycles) in zip(traces, summaries)}

    def score(self, traces: set[str], pool: ThreadPoolExecutor) -> dict[str, int]:
        unknown = [trace for trace in traces if digest(trace) not in self.known]
        for scores in pool.map(self.simulate, batches(unknown)):
            self.known |= scores
        if unknown:
            draft = self.file.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(self.known))
            draft.replace(self.file)
        return {trace: self.known[digest(trace)] for trace in traces}

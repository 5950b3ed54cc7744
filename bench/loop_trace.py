"""Records, in one run under qemu, every instruction that a set of kernels executes."""

import hashlib
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from loop_kernels import LOOPS, WORDS, KernelSet, input_image
from loop_listing import Code, Listing, disassemble
from loop_targets import Target
from tool import ToolFailure, run_tool

EXECUTED_ADDRESS = re.compile(rb"\[\w+/(\w+)/")
OUTPUT_BYTES = 8 * WORDS
# A miscompiled loop that never ends must not fill the disk with its trace.
LIMITS = ["prlimit", f"--fsize={2**30}", "--cpu=120", "--core=0"]


@dataclass(frozen=True)
class Traced:
    """One kernel. The dictionaries are by trip count."""

    code: Code
    traces: dict[int, str]
    checksums: dict[int, bytes]


@cache
def single_step_option(qemu: str) -> str:
    """Newer versions of qemu renamed it."""
    return "-one-insn-per-tb" if "-one-insn-per-tb" in run_tool(qemu, "-h") else "-singlestep"


def split_calls(log: bytes, listing: Listing) -> list[str]:
    mark = listing.extents["start_of_call"].start
    calls: list[list[str]] = []
    for digits in EXECUTED_ADDRESS.findall(log):
        address = int(digits, 16)
        if address == mark:
            calls.append([])
        elif calls and address in listing.instructions:
            calls[-1].append(listing.instructions[address])
    return ["\n".join(call) for call in calls]


def emulate(
    qemu: Sequence[str], program: Path, listing: Listing, trips: Sequence[int]
) -> tuple[subprocess.CompletedProcess[bytes], list[str]]:
    image, log = program.with_name("input"), program.with_name("trace")
    image.write_bytes(input_image(trips))
    kernels = f"{min(listing.instructions):#x}..{max(listing.instructions):#x}"
    logged = f"{kernels},{listing.extents['start_of_call'].start:#x}+1"
    tracing = [single_step_option(qemu[0]), "-d", "exec,nochain", "-dfilter", logged]
    with image.open("rb") as stdin:
        command = [*LIMITS, *qemu, *tracing, "-D", str(log), str(program)]
        done = subprocess.run(command, stdin=stdin, capture_output=True)
    calls = split_calls(log.read_bytes(), listing) if done.returncode == 0 else []
    log.unlink(missing_ok=True)
    return done, calls


def trace(
    kernels: KernelSet, target: Target, compiler: Sequence[str], trips: Sequence[int], folder: Path
) -> dict[str, Traced]:
    folder.mkdir(parents=True, exist_ok=True)
    kernel_object, program = folder / "kernels.o", folder / "kernels"
    run_tool(*compiler, "-c", kernels.source, "-o", kernel_object)
    driver = ["-O1", kernels.driver_flag, str(LOOPS / "trace_driver.c")]
    run_tool(*target.architecture.link, *driver, kernel_object, "-o", program)
    listing = disassemble(program, kernel_object, target.cpu)
    done, traces = emulate(target.architecture.qemu, program, listing, trips)

    calls = [(kernel.name, count) for kernel in kernels.kernels for count in trips]
    if len(traces) != len(calls):
        name, count = calls[min(len(done.stdout) // OUTPUT_BYTES, len(calls) - 1)]
        cause = f"exit status {done.returncode}: {done.stderr.decode(errors='replace').strip()}"
        raise ToolFailure(f"{name} stopped at {count} trips with {cause}")
    results = {kernel.name: Traced(listing.code(kernel.name), {}, {}) for kernel in kernels.kernels}
    for number, (name, count) in enumerate(calls):
        output = done.stdout[number * OUTPUT_BYTES : (number + 1) * OUTPUT_BYTES]
        results[name].traces[count] = traces[number]
        results[name].checksums[count] = hashlib.sha256(output).digest()
    return results

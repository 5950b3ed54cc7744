"""The sets of loop kernels, and the input that their drivers read."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from options import select

LOOPS = Path(__file__).resolve().parent / "loops"
HELD_OUT = "held_out"
SETS = ["core", "wide", HELD_OUT]
MOST_TRIPS = 2000

# These mirror loops/kernel.h.
WORDS = 8192
GAP = 128
TRIP_SLOTS = 32


@dataclass(frozen=True)
class Kernel:
    name: str
    uses_floats: bool


@dataclass(frozen=True)
class KernelSet:
    source: Path
    kernels: Sequence[Kernel]

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def driver_flag(self) -> str:
        return f"-DKERNELS={','.join(kernel.name for kernel in self.kernels)}"


def uses_floats(code: str) -> bool:
    return bool(re.search(r"\b(float|double)\b", code))


def read_set(source: Path) -> KernelSet:
    if not source.is_file():
        raise SystemExit(f"bench: {source} is missing")
    _, *pieces = re.split(r"^void (\w+)\(", source.read_text(), flags=re.MULTILINE)
    if not pieces:
        raise SystemExit(f"bench: no line of {source} starts a kernel with 'void NAME('")
    kernels = [Kernel(name, uses_floats(code)) for name, code in zip(pieces[::2], pieces[1::2])]
    return KernelSet(source.resolve(), kernels)


def keep_kernels(sets: Sequence[KernelSet], wanted: str | None) -> list[KernelSet]:
    chosen = select([k for each in sets for k in each.kernels], wanted, lambda k: {k.name})
    kept = [replace(each, kernels=[k for k in each.kernels if k in chosen]) for each in sets]
    return [each for each in kept if each.kernels]


def input_image(trips: Sequence[int]) -> bytes:
    """A `struct input`. Each word is a modest number, as one double and as two floats."""
    words = [
        (0x3EC00000 + (i * 7919 + array * 104729) % 0x400000) * 0x100000001
        for array in range(3)
        for i in range(WORDS + GAP)
    ]
    indices = (i * 2654435761 % 2**32 % 1000 for i in range(WORDS))
    padding = [0] * (TRIP_SLOTS - len(trips))
    return struct.pack(f"<{len(words)}Q{WORDS + TRIP_SLOTS}i", *words, *indices, *trips, *padding)

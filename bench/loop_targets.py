"""The CPUs that loops are compiled for."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass

from loop_kernels import LOOPS
from toolchain import CLANG


@dataclass(frozen=True)
class Architecture:
    triple: str
    gcc: Sequence[str] = ()
    # Compiles and links a driver that needs only lseek, read and write.
    link: Sequence[str] = ()
    qemu: Sequence[str] = ()
    # Turns on LLVM's MachinePipeliner; None if the back end has none.
    pipeliner: Sequence[str] | None = None
    gcc_pipeliner: Sequence[str] = ("-fmodulo-sched",)


AARCH64 = Architecture(
    "aarch64-linux-gnu",
    gcc=["aarch64-linux-gnu-gcc"],
    link=["aarch64-linux-gnu-gcc", "-static"],
    # The Cortex-A510's vector length.
    qemu=["qemu-aarch64", "-cpu", "max,sve128=on"],
    pipeliner=["-mllvm", "-aarch64-enable-pipeliner"],
)
RISCV64 = Architecture(
    "riscv64-linux-gnu",
    gcc=["riscv64-linux-gnu-gcc"],
    link=["riscv64-linux-gnu-gcc", "-static"],
    qemu=["qemu-riscv64"],
    pipeliner=["-mllvm", "-riscv-enable-pipeliner"],
)
THUMB = Architecture(
    "thumbv7em-none-eabihf",
    gcc=["arm-linux-gnueabihf-gcc", "-mthumb", "-fno-pie"],
    link=[
        CLANG,
        *"--target=thumbv7em-none-eabihf -mcpu=cortex-m7 -nostdlib -fuse-ld=lld".split(),
        str(LOOPS / "thumb_start.s"),
    ],
    # An A-profile core runs the same Thumb code, and can make Linux system calls.
    qemu=["qemu-arm", "-cpu", "max"],
    # Stock clang already runs it for the Cortex-M7.
    pipeliner=[],
    # gcc 12's -fmodulo-sched clobbers the flags between a loop's decrement and its branch.
    gcc_pipeliner=[],
)


@dataclass(frozen=True)
class Target:
    cpu: str
    clang: Sequence[str]
    gcc: Sequence[str]
    architecture: Architecture


def cross(cpu: str, architecture: Architecture, option: str = "-mcpu") -> Target:
    """Kernels need only clang's own headers."""
    flag = f"{option}={cpu}"
    clang = [CLANG, f"--target={architecture.triple}", "-nostdlibinc", flag]
    return Target(cpu, clang, [*architecture.gcc, flag], architecture)


IN_ORDER = [
    cross("cortex-a53", AARCH64),
    cross("cortex-a55", AARCH64),
    cross("cortex-a510", AARCH64),
    cross("sifive-u74", RISCV64),
    cross("cortex-m7", THUMB),
]
X86 = cross("x86-64-v3", Architecture("x86_64-linux-gnu"), "-march")


def host(cpu: str) -> Target:
    machine = platform.machine()
    flags = [f"{'-march' if machine == 'x86_64' else '-mcpu'}={cpu}"]
    # gcc cannot detect a RISC-V CPU.
    gcc_flags = [] if (machine, cpu) == ("riscv64", "native") else flags
    known = {"aarch64": AARCH64, "riscv64": RISCV64}
    architecture = known.get(machine, Architecture(f"{machine}-linux-gnu"))
    return Target(cpu, [CLANG, *flags], ["gcc", *gcc_flags], architecture)

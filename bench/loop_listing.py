"""Disassembles the functions that a kernel file contributes to a program."""

import re
from dataclasses import dataclass
from pathlib import Path

from tool import run_tool
from toolchain import llvm_tool

FUNCTION = re.compile(r"^([0-9a-f]+) ([0-9a-f]+) [TtWw] (\w[\w.]*)$", re.MULTILINE)
INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\s+(.*)$", re.MULTILINE)
COMMENT = re.compile(r"\s+(@|//) .*")
BRANCH_TARGET = re.compile(r"0x[0-9a-f]+ <.*>")
STACK_ACCESS = re.compile(r"\[sp\b|\(sp\)|^v?(push|pop)|^v?(ldm|stm)\S*\s+sp\b")


@dataclass(frozen=True)
class Code:
    """One kernel, with any parts that the compiler split off as NAME.SUFFIX."""

    instructions: list[str]
    size: int

    @property
    def mnemonics(self) -> list[str]:
        """Unlike operands, they stay the same when the kernel only moves."""
        return [text.split()[0] for text in self.instructions]

    @property
    def spills(self) -> int:
        """Kernels have no local arrays, so the stack holds only spilled and saved registers."""
        return sum(bool(STACK_ACCESS.search(text)) for text in self.instructions)


@dataclass(frozen=True)
class Listing:
    # Every function of the program, the driver's too.
    extents: dict[str, range]
    # By address, in a form that llvm-mca reads.
    instructions: dict[int, str]

    def code(self, kernel: str) -> Code:
        parts = [extent for name, extent in self.extents.items() if name.split(".")[0] == kernel]
        texts = [self.instructions[at] for part in parts for at in part if at in self.instructions]
        return Code(texts, sum(map(len, parts)))


def function_extents(binary: Path) -> dict[str, range]:
    symbols = run_tool(llvm_tool("llvm-nm"), "--print-size", binary)
    return {
        name: range(int(start, 16), int(start, 16) + int(size, 16))
        for start, size, name in FUNCTION.findall(symbols)
    }


def disassemble(program: Path, kernel_object: Path, cpu: str) -> Listing:
    symbols = f"--disassemble-symbols={','.join(function_extents(kernel_object))}"
    objdump = llvm_tool("llvm-objdump")
    text = run_tool(objdump, f"--mcpu={cpu}", "--no-show-raw-insn", symbols, program)
    instructions = {
        int(address, 16): BRANCH_TARGET.sub(".", COMMENT.sub("", instruction))
        for address, instruction in INSTRUCTION.findall(text)
    }
    return Listing(function_extents(program), instructions)

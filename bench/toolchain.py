"""The tools of the LLVM that the plugin was built for. ADAPT_BUILD names the build folder."""

import os
import shlex
from pathlib import Path

BUILD = Path(os.environ.get("ADAPT_BUILD", "build"))
try:
    FOUND = dict(word.split("=", 1) for word in shlex.split((BUILD / "toolchain").read_text()))
except FileNotFoundError as error:
    raise SystemExit(f"bench: {error.filename} is missing; run ./dev build") from None

CLANG, CLANGXX, FLANG = FOUND["clang"], FOUND["clangxx"], FOUND["flang"]


def llvm_tool(name: str) -> str:
    return f"{FOUND['llvm_tools']}/{name}"


def loading_flags(plugin: Path, compiler: str = CLANG) -> list[str]:
    flags = FOUND["flang_flags" if compiler == FLANG else "clang_flags"]
    return [flag.replace("PLUGIN", str(plugin)) for flag in flags.split()]

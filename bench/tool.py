"""Runs a compiler or another tool for its output, or for what it costs."""

import os
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


class ToolFailure(Exception):
    pass


def run_tool(*command: str | Path, stdin: str = "") -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, input=stdin, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise ToolFailure(f"{words[0]} is not installed") from None
    if done.returncode != 0:
        raise ToolFailure(f"{shlex.join(words)}\n{done.stderr.strip()[:1000]}")
    return done.stdout


@dataclass(frozen=True)
class Usage:
    wall: float  # seconds
    cpu: float  # which other processes disturb less
    mib: float


def measure_tool(*command: str | Path) -> Usage:
    words = [str(word) for word in command]
    discard = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ, file_actions=discard), 0)
    wall = time.perf_counter() - start
    if status:
        raise ToolFailure(shlex.join(words))
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

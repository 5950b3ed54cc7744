"""Runs a compiler or another tool for its output."""

import shlex
import subprocess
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

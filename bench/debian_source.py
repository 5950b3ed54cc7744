"""Fetches Debian source packages without touching the machine's apt state."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

APT_CONFIGURATION = Path("/etc/apt")
BINARY_ENTRY = re.compile(r"^(Types:[ \t]*)?deb(?:[ \t]+deb-src)?(?=\s)", re.MULTILINE)


def run_step(command: Sequence[str], folder: Path) -> None:
    """Runs one step of a preparation, which is silent unless it fails."""
    folder.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{done.stdout}{done.stderr}bench: {' '.join(command)} failed")


def private_apt(state: Path) -> list[str]:
    """An apt-get command that sees the machine's repositories as source repositories."""
    parts = state / "sources.list.d"
    for folder in parts, state / "lists/partial":
        folder.mkdir(parents=True, exist_ok=True)
    for pattern in "sources.list", "sources.list.d/*.list", "sources.list.d/*.sources":
        for entries in APT_CONFIGURATION.glob(pattern):
            text = BINARY_ENTRY.sub(r"\1deb-src", entries.read_text())
            (parts / entries.name).write_text(text)
    return [
        "apt-get",
        "-oDir::Etc::SourceList=/dev/null",
        f"-oDir::Etc::SourceParts={parts}",
        f"-oDir::State::Lists={state / 'lists'}",
        f"-oDir::Cache={state}",
    ]


def fetch(package: str, folder: Path) -> Path:
    """The package's tree with Debian's patches applied, kept in a program's folder."""
    tree = folder / "source"
    if not tree.exists():
        print(f"fetching {package}", flush=True)
        apt = private_apt(folder.parent / "apt")
        download = folder / "download"
        shutil.rmtree(download, ignore_errors=True)
        run_step([*apt, "update"], download)
        run_step([*apt, "source", "--only-source", package], download)
        next(path for path in download.iterdir() if path.is_dir()).rename(tree)
        shutil.rmtree(download)
    return tree


if __name__ == "__main__":
    fetch(sys.argv[1], Path(sys.argv[2]).resolve())

"""Reads the values of command-line options."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def select(
    items: Sequence[Item], wanted: str | None, names: Callable[[Item], set[str]]
) -> list[Item]:
    if wanted is None:
        return list(items)
    chosen = set(wanted.split(","))
    valid = {name for item in items for name in names(item)}
    if unknown := chosen - valid:
        raise SystemExit(f"bench: '{min(unknown)}' is not one of {', '.join(sorted(valid))}")
    return [item for item in items if names(item) & chosen]

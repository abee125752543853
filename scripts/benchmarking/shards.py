"""What it costs to divide a run into shards."""

import filecmp
import os
import shlex
import sys
from pathlib import Path

from .timing import time_in_turns

SHARDS = 16


def expect_same(output: Path, whole: Path, call: list[str]) -> None:
    if not filecmp.cmp(output, whole, shallow=False):
        sys.exit(f"the output differs from a whole run's: {shlex.join(call)}")


def repeated(file: Path, copies: int) -> str:
    path, content = file.with_suffix(f".{copies}"), file.read_bytes()
    with path.open("wb") as longer:
        longer.writelines([content] * copies)
        os.fsync(longer.fileno())  # Or the first checkpoint might wait for it.
    return str(path)


def shard_seconds(call: list[str], folder: Path, rounds: int) -> dict[str, float]:
    """Return the CPU time of a run whole, and divided into shards and merged, less the shards' start-ups."""
    whole, merged = folder / "whole", folder / "merged"
    parts = [str(folder / f"part.{shard}") for shard in range(SHARDS)]
    shards = [[*call, "--shard", f"{shard}/{SHARDS}", "-o", part] for shard, part in enumerate(parts)]
    merge = [call[0], "merge", *parts, "-o", str(merged)]
    empty = [call[0], "robots", os.devnull]
    start, one, *others = time_in_turns([empty, [*call, "-o", str(whole)], *shards, merge], rounds)
    expect_same(merged, whole, call)
    return {"whole": one.cpu, "divided": sum(timing.cpu for timing in others) - SHARDS * start.cpu}

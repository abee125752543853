"""Running the workloads, one setting varied at a time."""

import json
import math
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from .shards import repeated, shard_seconds
from .timing import time_in_turns, time_once

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CHUNK_SIZES = ["auto", "4K", "32K", "256K"]
LARGE_BYTES = 20 << 20  # Shards read a smaller input whole.
LARGE_SECONDS = 3


@dataclass(frozen=True)
class Workload:
    family: str
    records: int  # A tenth of a second's worth, or more.
    generate: str = ""
    solve: str = ""


WORKLOADS = {
    "robots-24": Workload("robots", 400_000, "--ore 9 --other 40"),
    "robots-32": Workload("robots", 150_000, solve="--minutes 32"),
    "robots-48": Workload("robots", 20_000, solve="--minutes 48"),
    "swarm-forum": Workload("swarm", 50_000),
    "swarm-dense": Workload("swarm", 15_000, "--kind dense"),
    "knapsack": Workload("knapsack", 4_000),
    "binpack": Workload("binpack", 1_000),
    "flow": Workload("flow", 25_000),
    "sudoku": Workload("sudoku", 100_000, solve="--count 2"),
    "alphametic": Workload("alphametic", 10_000, solve="--count all"),
    "minizinc": Workload("minizinc", 8),
}


class Point(TypedDict):
    setting: str
    wall: float
    cpu: float
    noise: float


class Measures(TypedDict):
    records: int
    serial_share: float
    lock_share: float
    write_share: float  # When the results go to a file.
    shard_seconds: dict[str, float]
    # By what was varied: jobs, kernel, chunk-size, records, peer, and processes, each of which solves all on one thread.
    sweeps: dict[str, list[Point]]


class Report(TypedDict):
    version: int
    brood: str
    machine: str
    rounds: int
    workloads: dict[str, Measures]


def output_of(command: list[str]) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except OSError as error:
        sys.exit(f"cannot run {shlex.join(command)}: {error.strerror}")
    if result.returncode != 0:
        sys.exit(f"{shlex.join(command)} ended with status {result.returncode}\n{result.stderr}")
    return result


def stats_of(call: list[str]) -> dict[str, Any]:
    stats: dict[str, Any] = json.loads(output_of([*call, "--stats=json"]).stderr.splitlines()[-1])
    return stats


def share_of(stage: str, stats: dict[str, Any]) -> float:
    return float(stats["stage_seconds"][stage] / sum(stats["stage_seconds"].values()))


def operands(brood: str, folder: Path, name: str, records: int) -> list[str]:
    """Make a workload's input in the folder, and return the files to solve."""
    workload = WORKLOADS[name]
    if workload.family == "minizinc":
        return [str(EXAMPLES / "minizinc" / file) for file in ["jobshop.mzn", *["small.dzn"] * records]]
    path = str(folder / f"{name}-{records}.txt")
    output_of([brood, "generate", workload.family, f"--records={records}", "-o", path, *workload.generate.split()])
    return [path]


def peer_call(command: str, files: list[str]) -> list[str]:
    return [part for word in shlex.split(command) for part in (files if word == "{}" else [word])]


def at_once(copies: int, command: list[str], folder: Path) -> list[str]:
    """Each copy writes to a new file of its own."""
    script = 'folder=$1; shift; for _ in $(seq "$0"); do file=$(mktemp -p "$folder"); { rm "$file"; "$@"; } >"$file" & done; wait'
    return ["sh", "-c", script, str(copies), str(folder), *command]


@dataclass
class Bench:
    brood: str
    folder: Path  # For the inputs.
    rounds: int
    scale: float
    most_jobs: int
    peers: list[tuple[str, str]]  # The workload, and the command.

    def sweep(self, commands: dict[str, list[str]]) -> list[Point]:
        timings = time_in_turns(list(commands.values()), self.rounds)
        return [Point(setting=name, wall=t.wall, cpu=t.cpu, noise=t.noise) for name, t in zip(commands, timings)]

    def enlarged(self, files: list[str], seconds: float) -> list[str]:
        """Repeat an input of cheap records until it is as large as those that are divided into shards."""
        copies = math.ceil(LARGE_BYTES / Path(files[0]).stat().st_size)
        return [repeated(Path(files[0]), copies)] if copies > 1 and copies * seconds <= LARGE_SECONDS else files

    def measure(self, name: str) -> Measures:
        workload = WORKLOADS[name]
        records = max(1, round(workload.records * self.scale))
        sizes = sorted({max(1, records // n) for n in (100, 10, 1)})
        inputs = {size: operands(self.brood, self.folder, name, size) for size in sizes}

        def call(jobs: int, *options: str, size: int = records) -> list[str]:
            return [self.brood, workload.family, *inputs[size], *workload.solve.split(), f"-j{jobs}", *options]

        jobs = sorted({*(2**power for power in range(self.most_jobs.bit_length())), self.most_jobs})
        kernels = output_of([self.brood, "kernels"]).stdout.split()
        sweeps = {
            "kernel": {kernel: call(1, "--kernel", kernel) for kernel in kernels},
            "chunk-size": {size: call(jobs[-1], *["--chunk-size", size] * (size != "auto")) for size in CHUNK_SIZES},
            "records": {str(size): call(1, size=size) for size in inputs},
        }
        peers = {text: peer_call(text, inputs[records]) for target, text in self.peers if target == name}
        if peers:
            sweeps["peer"] = {"brood": call(1), **peers}
        stats, to_file = (
            min((stats_of(call(1, "-o", output)) for _ in range(3)), key=lambda run: float(run["wall_seconds"]))
            for output in (os.devnull, str(self.folder / "whole"))
        )
        # Threads take turns with their control, so that both meet the same noise.
        threads = {str(count): call(count) for count in jobs}
        processes = {f"{count} at once": at_once(count, call(1), self.folder) for count in jobs[1:]}
        both = self.sweep(threads | processes)
        points = {"jobs": both[: len(jobs)], "processes": both[len(jobs) :]}
        # The shell that starts the control would count in the threads' favour.
        shells = self.sweep({str(count): at_once(count, ["true"], self.folder) for count in jobs[1:]})
        for control, shell in zip(points["processes"], shells):
            control["wall"] -= shell["wall"]
        points |= {varied: self.sweep(commands) for varied, commands in sweeps.items()}
        large = self.enlarged(inputs[records], points["jobs"][0]["cpu"])
        seconds = shard_seconds([self.brood, workload.family, *large, *workload.solve.split(), "-j1"], self.folder, self.rounds)
        return Measures(
            records=records,
            serial_share=stats["serial_share"],
            lock_share=share_of("schedule", stats),
            write_share=share_of("write", to_file),
            shard_seconds=seconds,
            sweeps=points,
        )

    def run(self, names: list[str]) -> Report:
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        kernel = output_of([self.brood, "kernels"]).stdout.split()[0]
        machine = f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} CPUs, {kernel}"
        # A peer that cannot run should fail before anything is measured.
        for name, text in self.peers:
            time_once(peer_call(text, operands(self.brood, self.folder, name, 1)))
        workloads = {}
        for name in names:
            skipped = name == "minizinc" and not shutil.which("minizinc")
            print(name + ": skipped, as minizinc is not installed" * skipped, file=sys.stderr)
            if not skipped:
                workloads[name] = self.measure(name)
        version = output_of([self.brood, "--version"]).stdout.strip()
        return Report(version=1, brood=version, machine=machine, rounds=self.rounds, workloads=workloads)

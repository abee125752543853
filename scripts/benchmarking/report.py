"""What a report says, and how two reports differ."""

import json
import shlex
from pathlib import Path

from . import plots
from .measure import Measures, Point, Report
from .shards import SHARDS

LEAST_NOISE = 0.03  # A few rounds can agree by chance.
LEAST_SECONDS = 0.04  # A shorter run is largely start-up.


def table(header: list[str], rows: list[list[str]]) -> str:
    cells = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in cells)


def noise_between(a: Point, b: Point) -> float:
    return max(a["noise"] + b["noise"], LEAST_NOISE)


def doubt(measures: Measures) -> str:
    """Say why a workload's times decide nothing, if they do not."""
    sweeps = measures["sweeps"]
    if sweeps["jobs"][-1]["wall"] < LEAST_SECONDS:
        return "too short: raise --scale"
    # One thread that has a core to itself takes as much CPU time as wall time.
    if any(point["wall"] > 1.15 * point["cpu"] for point in [sweeps["jobs"][0], *sweeps["kernel"]]):
        return "the machine was busy"
    return ""


def drift(measures: Measures) -> float:
    """Some calls are timed in several sweeps: how far those times differ is noise too."""
    sweeps = measures["sweeps"]
    alike = [[sweeps["jobs"][0], sweeps["kernel"][0], sweeps["records"][-1]], [sweeps["jobs"][-1], sweeps["chunk-size"][0]]]
    walls = [[point["wall"] for point in points] for points in alike]
    return max(max(times) / min(times) - 1 for times in walls)


def best_setting(points: list[Point], default: Point, drifted: float) -> str:
    """Name the fastest setting, unless it beats the default by no more than the noise."""
    best = min(points, key=lambda point: point["wall"])
    gain = default["wall"] / best["wall"] - 1
    return f"**{best['setting']}** (+{gain:.0%})" if gain > drifted + noise_between(best, default) else default["setting"]


def peer_ratios(report: Report) -> dict[str, float]:
    ratios = {}
    for name, measures in report["workloads"].items():
        points = measures["sweeps"].get("peer", [])
        for peer in points[1:]:
            label = f"{name} / {Path(shlex.split(peer['setting'])[0]).name}"
            while label in ratios:
                label += "'"
            ratios[label] = peer["cpu"] / points[0]["cpu"]
    return ratios


def efficiencies(measures: Measures) -> dict[int, float]:
    """By the number of threads: their speed as a share of that of as many separate one-thread runs at once."""
    pairs = zip(measures["sweeps"]["jobs"][1:], measures["sweeps"]["processes"])
    return {int(own["setting"]): control["wall"] / int(own["setting"]) / own["wall"] for own, control in pairs}


def shard_ratio(measures: Measures) -> float:
    return measures["shard_seconds"]["divided"] / measures["shard_seconds"]["whole"]


def draw(report: Report) -> dict[str, str]:
    workloads = report["workloads"]
    speed_ups = {
        name: [(float(p["setting"]), m["sweeps"]["jobs"][0]["wall"] / p["wall"]) for p in m["sweeps"]["jobs"]]
        for name, m in workloads.items()
    }
    times = {name: [(float(p["setting"]), p["wall"]) for p in m["sweeps"]["records"]] for name, m in workloads.items()}
    pictures = {
        "threads.svg": plots.lines("Speed-up by threads", "threads", 2, speed_ups),
        "sizes.svg": plots.lines("Seconds by input size, on one thread", "records", 10, times),
    }
    shares = {name: [(1.0, 1.0), *efficiencies(m).items()] for name, m in workloads.items() if efficiencies(m)}
    if shares:
        pictures["control.svg"] = plots.lines("Threads against separate processes: at 100%, nothing is lost", "threads", 2, shares, True)
    costs = {name: shard_ratio(m) for name, m in workloads.items()}
    pictures["shards.svg"] = plots.ratio_bars(f"CPU time of {SHARDS} shards and their merge, over one run's", costs, 2)
    if ratios := peer_ratios(report):
        pictures = {"peers.svg": plots.ratio_bars("Times faster than a peer, in CPU time on one thread", ratios), **pictures}
    return pictures


def write(report: Report, folder: Path) -> str:
    """Write the report's files, and return its tables of the best settings, the scaling and the peers."""
    advice, scaling, details = [], [], []
    for name, measures in report["workloads"].items():
        sweeps, serial = measures["sweeps"], measures["serial_share"]
        defaults = {"jobs": -1, "chunk-size": 0, "kernel": 0}
        best = [best_setting(sweeps[varied], sweeps[varied][default], drift(measures)) for varied, default in defaults.items()]
        rate = measures["records"] / sweeps["jobs"][-1]["wall"]
        projection = f"{1 / (serial + (1 - serial) / 64):.0f}x"
        if reason := doubt(measures):
            best, projection = [reason, "", ""], ""
        advice.append([name, f"{rate:,.0f}", *best, f"{serial:.2%}", projection])
        shares = ", ".join(f"{share:.0%} on {threads}" for threads, share in efficiencies(measures).items())
        lock, writing = measures["lock_share"], measures["write_share"]
        scaling.append([name, reason or shares, f"{lock:.2%}", f"{writing:.2%}", f"{shard_ratio(measures):.2f}x"])
        details += [[name, "shards", way, "", f"{cpu:.4f}", ""] for way, cpu in measures["shard_seconds"].items()]
        for varied, points in sweeps.items():
            details += [[name, varied, p["setting"], f"{p['wall']:.4f}", f"{p['cpu']:.4f}", f"{p['noise']:.0%}"] for p in points]
    summary = table(["workload", "records/s", "-j", "--chunk-size", "--kernel", "serial share", "64 cores, projected"], advice)
    summary += "\n" + table(["workload", "threads against separate runs", "lock", "writing a file", f"{SHARDS} shards' CPU"], scaling)
    summary += (
        "\nThreads are timed against as many one-thread runs at once, which is all that the machine can give. The lock and the\n"
        "writing are shares of one thread's time. Each serves one thread at a time, so at 5% either limits the speed-up to 20x.\n"
        "The shards' CPU time includes their merge but not their start-ups, and is over one run's: 1.00x is no waste.\n"
    )
    if ratios := peer_ratios(report):
        summary += "\n" + table(["peer", "its CPU time over brood's"], [[label, f"{r:.2f}x"] for label, r in ratios.items()])
        summary += "\nA peer's output is not checked.\n"

    pictures = draw(report)
    for file, picture in pictures.items():
        (folder / file).write_text(picture)
    (folder / "report.json").write_text(json.dumps(report, indent=1) + "\n")
    (folder / "report.md").write_text(
        f"# {report['brood']} on {report['machine']}\n\n"
        "The best settings; one in bold beat the default by more than the noise. The projection is Amdahl's law on the\n"
        "serial share: an upper limit, which knows nothing of memory bandwidth.\n\n"
        + summary
        + "".join(f"\n![]({file})\n" for file in pictures)
        + f"\nEach time is the best of {report['rounds']} rounds. Noise is how far the median round lay above it.\n\n"
        + table(["workload", "varied", "setting", "wall s", "CPU s", "noise"], details)
    )
    return summary


def compare(old: Report, new: Report) -> str:
    rows = []
    for name, measures in new["workloads"].items():
        before = old["workloads"].get(name)
        if before is None or before["records"] != measures["records"]:
            rows.append([name, "", "", "", "", "", "not measured alike"])
            continue
        if reason := doubt(before) or doubt(measures):
            rows.append([name, "", "", "", "", "", reason])
            continue
        for varied in ("jobs", "kernel"):
            earlier = {point["setting"]: point for point in before["sweeps"][varied]}
            for point in measures["sweeps"][varied]:
                if past := earlier.get(point["setting"]):
                    gain = past["wall"] / point["wall"]
                    noise = max(drift(before), drift(measures)) + noise_between(past, point)
                    verdict = "faster" if gain > 1 + noise else "slower" if 1 / gain > 1 + noise else "within noise"
                    walls = [f"{p['wall']:.4f}" for p in (past, point)]
                    rows.append([name, f"{varied} {point['setting']}", *walls, f"{gain:.2f}x", f"{noise:.0%}", verdict])
    heading = f"old: {old['brood']} on {old['machine']}\nnew: {new['brood']} on {new['machine']}\n\n"
    return heading + table(["workload", "setting", "old s", "new s", "speed", "noise", "verdict"], rows)

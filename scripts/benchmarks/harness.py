"""What the benchmarks share: timing a peer, running our side, and printing the table."""

import functools
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
MARGINS = os.environ.get("MARGINS", str(ROOT / "scripts" / "margins"))
JAVA = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if "JAVA_HOME" in os.environ else "java"


class Row(NamedTuple):
    work: str
    ours_ms: float
    peer: str
    peer_ms: float


def median_ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


@functools.cache
def class_path() -> str:
    """Builds the source and the benchmarks, unless that is done."""
    target = ROOT / "target"
    libraries = target / "benchmark-class-path.txt"
    goals = ["test-compile", "dependency:build-classpath", f"-Dmdep.outputFile={libraries}"]
    subprocess.run(["mvn", "-B", "-q", "-Dquick", *goals], cwd=ROOT, check=True, stdout=sys.stderr)
    folders = [str(target / "classes"), str(target / "test-classes")]
    return os.pathsep.join([*folders, libraries.read_text()])


def run_java(main: str, *arguments: object, options: Sequence[str] = ()) -> dict[str, float]:
    """Runs a class of the benchmark package, and returns its "name number" lines."""
    command = [JAVA, *options, "-cp", class_path(), f"org.spectralmargins.benchmark.{main}"]
    output = subprocess.check_output([*command, *map(str, arguments)], text=True)
    return {name: float(value) for name, value in map(str.split, output.splitlines())}


def print_table(rows: Sequence[Row]) -> None:
    print("| work | ours, ms | peer | peer, ms | ratio |\n|---|--:|---|--:|--:|")
    for row in rows:
        ours, peer = (f"{ms:.3g}" if ms < 100 else f"{ms:.0f}" for ms in (row.ours_ms, row.peer_ms))
        print(f"| {row.work} | {ours} | {row.peer} | {peer} | {row.peer_ms / row.ours_ms:.1f} |")

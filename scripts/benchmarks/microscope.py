"""Times Brenner beside numpy and OpenCV, tries autofocus beside Brent's search, and replays a scan.

The scan writes 9.4 GB of scratch.
"""

import math
import os
import tempfile
from pathlib import Path

import cv2
import numpy as np
from harness import Row, median_ms, print_table, run_java

SIDE, FIELDS = 2048, 12


def brenner(folder: Path, bits: int) -> list[Row]:
    frame = np.random.default_rng(0).integers(0, 1 << bits, (SIDE, SIDE), dtype=np.uint16)
    frame.tofile(folder / "frame.raw")

    def with_numpy() -> float:
        steps = np.subtract(frame[:, 2:], frame[:, :-2], dtype=np.int32)
        return float(np.einsum("ij,ij->", steps, steps, dtype=np.int64))

    def with_opencv() -> float:
        return float(cv2.norm(frame[:, 2:], frame[:, :-2], cv2.NORM_L2SQR))

    ours = run_java("MicroscopeBenchmark", "brenner", folder / "frame.raw")
    if not math.isclose(ours["PLAIN"], with_numpy(), rel_tol=1e-12):
        raise SystemExit("Our Brenner sum differs from numpy's.")
    work = f"Brenner, {SIDE} x {SIDE}, {bits} bits"
    return [
        Row(work, ours["PLAIN_ms"], "numpy", median_ms(with_numpy, 101)),
        Row(work, ours["PLAIN_ms"], "OpenCV", median_ms(with_opencv, 101)),
    ]


def autofocus(folder: Path) -> None:
    tally = run_java("MicroscopeBenchmark", "autofocus", folder)
    print("\n| search | found | silent misses | exposures |\n|---|--:|--:|--:|")
    for name in ("alone", "alone_brent", "scan", "scan_brent"):
        found, missed = tally[f"{name}_found"], tally[f"{name}_missed"]
        print(f"| {name} | {found:.1%} | {missed:.1%} | {tally[f'{name}_exposures']:.1f} |")


def scan(folder: Path) -> None:
    os.sync()
    run = run_java("MicroscopeBenchmark", "scan", folder / "scan", FIELDS)
    print(
        f"\n{run['taken']:.0f} fields of 2000 x 2000 x 84 took {run['seconds']:.2f} s, "
        f"{run['seconds'] / run['device_seconds']:.3f} times the devices' "
        f"{run['device_seconds']:.2f} s; {run['last_write_seconds']:.2f} s of that came after "
        f"the last move. Collections left {run['heap_first_half_mb']:.0f} MB in "
        f"the first half and {run['heap_second_half_mb']:.0f} MB in the second."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print_table(brenner(folder, 12) + brenner(folder, 16))
        autofocus(folder)
        scan(folder)


if __name__ == "__main__":
    main()

"""Times Brenner beside numpy and OpenCV, tries autofocus beside Brent's search, and replays a scan.

It also times Live View, and tries the search for tissue and Measure Pixel Size on the simulator.
The scan writes 9.4 GB of scratch. Live View needs a display, such as xvfb-run gives.
"""

import math
import os
import tempfile
from pathlib import Path

import cv2
import numpy as np
from harness import Row, median_ms, print_table, run_java

SIDE, FIELDS = 2048, 12
TRIALS = 100
HOUR_OF_FRAMES = 30 * 3600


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


def live_view() -> None:
    paced, free = (run_java("LiveViewBenchmark", "rate", 30, rate) for rate in (30, 1000))
    print(
        f"\nOf 30 frames a second of {SIDE} x {SIDE}, {paced['drawn_per_second']:.1f} are drawn; "
        f"at most {free['drawn_per_second']:.0f} can be."
    )
    for every_pixel in (False, True):
        run = run_java("LiveViewBenchmark", "mueller", 30, every_pixel)
        print(
            f"Mueller maps at {'every pixel' if every_pixel else 'the size of the window'}: "
            f"{run['maps_per_second']:.1f} a second, lagging by {run['median_ms']:.0f} ms in the "
            f"median, {run['p99_ms']:.0f} ms at the 99th percentile and {run['longest_ms']:.0f} ms "
            "at most."
        )
    heap = run_java("LiveViewBenchmark", "heap", HOUR_OF_FRAMES, SIDE)
    print(
        f"The heap holds {heap['before_kb']:.0f} kB before {HOUR_OF_FRAMES} frames, "
        f"and {heap['after_kb']:.0f} kB after."
    )


def tissue(folder: Path) -> None:
    run = run_java("MicroscopeBenchmark", "tissue", folder, TRIALS)
    print(
        f"\nOf {run['pieces']:.0f} pieces from {run['narrowest_um']:.0f} um wide "
        f"({run['under_130_um']:.0f} under 130 um), {run['missed']:.0f} were missed, and at least "
        f"{run['least_imaged']:.1%} of each was imaged. {run['fields']:.0f} fields took "
        f"{run['looks']:.0f} looks and {run['visited']:.0f} visits."
    )


def optics(folder: Path) -> None:
    run = run_java("MicroscopeBenchmark", "optics", folder, TRIALS)
    print(
        f"\nThe pixel size erred by up to {run['size_percent']:.3f}% and the rotation by up to "
        f"{run['rotation_deg']:.3f} degrees; {run['wrongly_mirrored']:.0f} mirrorings were wrong."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print_table(brenner(folder, 12) + brenner(folder, 16))
        autofocus(folder)
        scan(folder)
        tissue(folder)
        optics(folder)
    live_view()


if __name__ == "__main__":
    main()

"""Scores the default network beside the published pixel classifiers, on noisy simulated specimens.

Each model learns from two thirds of 23 cervix phantoms with four times their usual noise, and maps
the others. A pixel is wrong if its probability is on the wrong side of one half, or is missing.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from harness import JAVA, class_path

SPECIMENS = range(1, 24)
NOISE = 4
PUBLISHED = [
    (kind, features) for features in ("diagonal", "all") for kind in ("tree", "mlp", "cnn1d")
]


def java(main: str, *arguments: object) -> None:
    command = [JAVA, "-cp", class_path(), f"org.spectralmargins.{main}", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def mistakes(folder: Path, kind: str, features: str, third: int) -> tuple[int, int, int]:
    """The wrong pixels, those of them that were not classified, and the labelled ones."""
    tested = [n for n in SPECIMENS if n % 3 == third]
    rows = [f"s{n}.hdr,s{n}_labels.tif,s{n}\n" for n in SPECIMENS if n not in tested]
    dataset, model, maps = folder / "training.csv", folder / "model.zip", folder / "maps"
    dataset.write_text("image,labels,patient\n" + "".join(rows))
    keys = ["--positive", 2, "--model", kind, "--features", features, "--output", model]
    java("cli.Main", "train", "--dataset", dataset, *keys)
    wrong = missing = labelled = 0
    for n in tested:
        # A published classifier is not smoothed. The network's plain method would be whole patches.
        keys = ["--model", model, "--refine", str(kind == "compact").lower(), "--output", maps]
        java("cli.Main", "detect", "--input", folder / f"s{n}.hdr", *keys)
        labels = tifffile.imread(folder / f"s{n}_labels.tif")
        found = tifffile.imread(maps / "probability.tif")[labels > 0]
        right = np.where(labels[labels > 0] == 2, found >= 0.5, found < 0.5)
        wrong += int((~right).sum())
        missing += int(np.isnan(found).sum())
        labelled += right.size
    return wrong, missing, labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=200, help="of an image, in pixels")
    parser.add_argument("--wavelengths", type=int, nargs="+", default=[550])
    options = parser.parse_args()
    print("| model | features | wrong, % | of which not classified |\n|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        java("learn.pixels.Specimens", name, options.width, NOISE, 1, *options.wavelengths)
        for kind, features in [("compact", "auto"), ("tree", "auto"), *PUBLISHED]:
            counts = [mistakes(Path(name), kind, features, third) for third in range(3)]
            wrong, missing, labelled = np.sum(counts, axis=0)
            shares = f"{100 * wrong / labelled:.2f} | {100 * missing / labelled:.2f}"
            print(f"| {kind} | {features} | {shares} |", flush=True)


if __name__ == "__main__":
    main()

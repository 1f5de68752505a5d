"""Trains the default model on real tissue through the command line, and scores unseen patients.

    segmentation.py DATASET.csv POSITIVE [--seeds 1 2 3] [--peer SCRIPT] [keys of train ...]

The dataset has label images and a split column. Scores are pooled over every pixel of its test
rows. With --peer, a script that takes "DATASET unet 1 SEED" is run on one core for each seed, and
so is our training.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import tifffile
from harness import MARGINS
from PIL import Image


def timed(command: list[object], one_core: bool = False) -> tuple[float, str]:
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if one_core else []
    start = time.perf_counter()
    done = subprocess.run([*pinned, *map(str, command)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def score(dataset: Path, positive: str, model: Path) -> dict[str, float]:
    """Runs a batch over the test rows, and compares its masks and maps with their labels."""
    with dataset.open() as file:
        rows = [row for row in csv.DictReader(file) if row["split"] == "test"]
    slides, results = model.with_name("test.csv"), model.with_name("results")
    slides.write_text("\n".join(["image", *(str(dataset.parent / row["image"]) for row in rows)]))
    timed([MARGINS, "batch", "--dataset", slides, "--model", model, "--output", results])
    both: dict[str, int] = {}
    either: dict[str, int] = {}
    benign = alarms = 0
    for row in rows:
        folder = results / Path(row["image"]).stem
        truth = np.array(Image.open(dataset.parent / row["labels"]))
        likeliest = tifffile.imread(folder / "classes.tif")
        margin = tifffile.imread(folder / "mask.tif") > 0
        pairs = {"margin": (margin, truth == int(positive))}
        with (folder / "classes.csv").open() as file:
            for line in csv.DictReader(file):
                found = likeliest == int(line["value"])
                pairs[f"class {line['class']}"] = found, truth == int(line["class"])
        for name, (found, true) in pairs.items():
            both[name] = both.get(name, 0) + int((found & true).sum())
            either[name] = either.get(name, 0) + int((found | true).sum())
        if not pairs["margin"][1].any():
            benign += 1
            alarms += bool(margin.mean() > 0.01)
    scores = {name: both[name] / either[name] for name in sorted(both, reverse=True)}
    return scores | {f"of {benign} benign fields, over 1% positive": alarms}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("dataset", type=Path)
    parser.add_argument("positive")
    parser.add_argument("--seeds", nargs="+", default=["1", "2", "3"])
    parser.add_argument("--peer")
    given, keys = parser.parse_known_args()
    dataset = given.dataset.resolve()
    runs = []
    for seed in given.seeds:
        with tempfile.TemporaryDirectory() as scratch:
            model = Path(scratch, "model.zip")
            train = ["train", "--dataset", dataset, "--positive", given.positive, "--seed", seed]
            seconds, _ = timed([MARGINS, *train, *keys, "--output", model], bool(given.peer))
            runs.append({"seconds of training": seconds} | score(dataset, given.positive, model))
        print(f"seed {seed}:", ", ".join(f"{k} {v:.3g}" for k, v in runs[-1].items()), flush=True)
        if given.peer:
            seconds, line = timed([sys.executable, given.peer, dataset, "unet", 1, seed], True)
            print(f"  peer, {seconds:.0f} s in all: {line.strip()}", flush=True)
    means = (f"{name} {statistics.mean(run[name] for run in runs):.3g}" for name in runs[0])
    print("mean:", ", ".join(means))


if __name__ == "__main__":
    main()

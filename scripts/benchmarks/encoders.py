"""The compact network on pretrained encoders, beside none and beside a forest on their features.

    encoders.py DATASET.csv POSITIVE ROW... [--patients 10] [--draws 5] [--among train] [keys ...]

A row is "none", an encoder's name, or that name followed by ":frozen" or ":forest". The forest is
Convpaint's recipe. Each draw takes so many training patients, with and without the positive class
in their usual shares, and is scored on the test rows; with --among train, on the other training
patients. Other keys go to train.
"""

import argparse
import csv
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
import transformers
from harness import MARGINS
from numpy.typing import NDArray
from PIL import Image
from segmentation import score, timed
from sklearn.ensemble import RandomForestClassifier
from torch.nn import functional

Row = dict[str, str]
BINNED_UM = 2.4
CELL_PX = 4
MOST_TESTED = 120
MOST_CELLS = 100_000


def labels(row: Row) -> NDArray[np.uint8]:
    return np.array(Image.open(row["labels"]))


def draw(rows: list[Row], positive: int, count: int, seed: int) -> set[str]:
    patients = sorted({row["patient"] for row in rows})
    ill = {row["patient"] for row in rows if (labels(row) == positive).any()}
    order = np.random.default_rng(seed).permutation(patients).tolist()
    share = round(count * len(ill) / len(patients))
    healthy = [patient for patient in order if patient not in ill]
    return {*[patient for patient in order if patient in ill][:share], *healthy[: count - share]}


def seconds_a_square_cm(model: Path, field: Path, binning: float) -> float:
    """A mosaic of one field, less that field alone, which leaves out the start."""
    small = np.array(Image.open(field).convert("RGB"))
    large = np.tile(small, (2000 // small.shape[0] + 1, 2000 // small.shape[1] + 1, 1))
    seconds = []
    for picture in small, large:
        Image.fromarray(picture).save(model.with_name("mosaic.tif"))
        command = ["detect", "--input", model.with_name("mosaic.tif"), "--model", model]
        seconds.append(timed([MARGINS, *command])[0])
    square_cm = (large.size - small.size) / 3 * (BINNED_UM / binning / 1e4) ** 2
    return float((seconds[1] - seconds[0]) / square_cm)


def ours(name: str, table: Path, positive: str, seed: int, keys: list[str]) -> dict[str, float]:
    weights, _, mode = name.partition(":")
    chosen = [] if name == "none" else ["--weights", weights, "--frozen", mode == "frozen"]
    model = table.with_name("model.zip")
    train = ["train", "--dataset", table, "--positive", positive, "--seed", seed + 1]
    seconds, summary = timed([MARGINS, *train, *chosen, *keys, "--output", model])
    patch = int(next(csv.DictReader(summary.splitlines()))["patch"])
    jaccard = score(table, positive, model)["margin"]
    return {"jaccard": jaccard, "seconds": seconds, "binning": patch / 64}


def forest(name: str, rows: list[Row], positive: int, binning: float) -> dict[str, float]:
    """On the three maps that our network takes, at the scale at which it sees them."""
    start = time.perf_counter()
    library: Any = transformers
    is_timm = name.startswith("timm/")
    network: Any = (
        timm.create_model(f"hf-hub:{name}", True, features_only=True, out_indices=(-4, -3, -2))
        if is_timm
        else library.AutoModel.from_pretrained(name)
    ).eval()
    px = 0 if is_timm else getattr(network.config, "patch_size", 0)
    mean, deviation = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])

    def features(row: Row) -> NDArray[np.float32]:
        picture = Image.open(row["image"]).convert("RGB")
        places = [round(side / binning / 16) for side in picture.size]
        resized = picture.resize((places[0] * (px or 16), places[1] * (px or 16)))
        x = ((torch.tensor(np.array(resized)) / 255 - mean) / deviation).permute(2, 0, 1)[None]
        with torch.no_grad():
            states = network(x) if is_timm else network(x, output_hidden_states=True).hidden_states
        if px:
            third = len(states) // 3
            maps = [s[:, 1:].mT.unflatten(2, places[::-1]) for s in states[third::third]]
        else:
            maps = states if is_timm else states[1:4]
        cells = [CELL_PX * count for count in places[::-1]]
        stack = torch.cat([functional.interpolate(m, cells, mode="bilinear") for m in maps], 1)
        return np.asarray(stack[0].permute(1, 2, 0))

    learned = [row for row in rows if row["split"] == "train"]
    rng = np.random.default_rng(0)
    samples, truth = [], []
    for row in learned:
        stack = features(row)
        cells = np.array(Image.open(row["labels"]).resize(stack.shape[1::-1], 0)).ravel()
        chosen = rng.permutation(np.flatnonzero(cells))[: MOST_CELLS // len(learned)]
        samples.append(stack.reshape(cells.size, -1)[chosen])
        truth.append(cells[chosen] == positive)
    trees = RandomForestClassifier(50, min_samples_leaf=3, random_state=0, n_jobs=-1)
    trees.fit(np.concatenate(samples), np.concatenate(truth))
    seconds = time.perf_counter() - start
    both = either = 0
    for row in (row for row in rows if row["split"] == "test"):
        stack, true = features(row), labels(row) == positive
        scores = trees.predict_proba(stack.reshape(-1, stack.shape[2]))[:, 1]
        grid = Image.fromarray(scores.reshape(stack.shape[:2]).astype("f4"))
        found = np.array(grid.resize(true.shape[::-1], Image.Resampling.BILINEAR)) >= 0.5
        both, either = both + (found & true).sum(), either + (found | true).sum()
    return {"jaccard": both / either, "seconds": seconds, "binning": binning}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("dataset", type=Path)
    parser.add_argument("positive")
    parser.add_argument("names", nargs="+")
    parser.add_argument("--patients", type=int, help="by default all")
    parser.add_argument("--draws", type=int, default=1)
    parser.add_argument("--among", default="test")
    parser.add_argument("--binning", type=float, default=1.5, help="for a forest that comes first")
    given, keys = parser.parse_known_args()
    home = given.dataset.resolve().parent
    with given.dataset.open() as file:
        paths = "image", "labels"
        rows = [row | {key: str(home / row[key]) for key in paths} for row in csv.DictReader(file)]
    training = [row for row in rows if row["split"] == "train"]
    for name in given.names:
        runs: list[dict[str, float]] = []
        for seed in range(given.draws):
            drawn = draw(training, int(given.positive), given.patients or len(rows), seed)
            unseen = [r for r in rows if r["split"] == given.among and r["patient"] not in drawn]
            if given.among == "train":
                unseen = unseen[:: len(unseen) // MOST_TESTED + 1]
            split = [row for row in training if row["patient"] in drawn]
            split += [row | {"split": "test"} for row in unseen]
            with tempfile.TemporaryDirectory() as scratch:
                table = Path(scratch, "dataset.csv")
                with table.open("w", newline="") as file:
                    writer = csv.DictWriter(file, list(rows[0]))
                    writer.writeheader()
                    writer.writerows(split)
                if name.endswith(":forest"):
                    runs.append(forest(name[:-7], split, int(given.positive), given.binning))
                else:
                    runs.append(ours(name, table, given.positive, seed, keys))
                    given.binning = runs[-1]["binning"]
                    if seed == 0 and given.among == "test":
                        model, field = table.with_name("model.zip"), Path(rows[0]["image"])
                        pace = seconds_a_square_cm(model, field, given.binning)
                        print(name, f"takes {pace:.1f} s for a square centimetre")
            print(name, seed, {key: round(float(v), 3) for key, v in runs[-1].items()}, flush=True)
        print(name, "mean", {k: round(statistics.fmean(r[k] for r in runs), 3) for k in runs[0]})


if __name__ == "__main__":
    main()

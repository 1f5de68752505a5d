"""Train Interactively: how soon strokes show, and its error beside a forest's on the same strokes.

    live.py DATA_FOLDER [bladder] [colon] [slide] [--draws 3] [--among train] [--weights NAME]

DATA_FOLDER holds the folders bladder, colon and slide. The slide needs BIOFORMATS, the path of
bioformats_package.jar. The error is 1 less the Jaccard index of class 2, over the labelled pixels
of images that were not painted.
"""

import argparse
import csv
import json
import os
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tifffile
from harness import MARGINS, run_java
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import binary_erosion, gaussian_filter
from segmentation import timed
from skimage.draw import line, polygon2mask
from skimage.feature import multiscale_basic_features
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier

SECONDS = 30
PATIENTS = 10
Stroke = tuple[int, int, int, int, int, int]


class Slide(NamedTuple):
    file: Path
    pixels: NDArray[np.float32]
    labels: NDArray[np.uint8]


def bladder(data: Path) -> tuple[list[Slide], list[Slide]]:
    """The forest is given six principal components of the absorbance, as the network is."""
    names = "train", "test"
    cubes = [np.fromfile(data / f"{name}.raw", "<u2").reshape(41, -1)[:40].T for name in names]
    absorbances = [-np.log(cube / 10_000 + 0.02) for cube in cubes]
    components = PCA(6).fit(absorbances[0])
    slides = []
    for name, absorbance in zip(names, absorbances, strict=True):
        labels = tifffile.imread(data / f"{name}_labels.tif")
        pixels = components.transform(absorbance).reshape(*labels.shape, 6).astype("f4")
        slides.append(Slide(data / f"{name}.hdr", pixels, labels))
    return slides[:1], slides[1:]


def colon(data: Path, among: str, rng: np.random.Generator) -> tuple[list[Slide], list[Slide]]:
    """One field each of ten training patients, half of them with carcinoma."""
    with (data / "dataset.csv").open() as file:
        rows = list(csv.DictReader(file))
    training = [rows[i] for i in rng.permutation(len(rows)) if rows[i]["split"] == "train"]
    chosen: dict[str, dict[str, str]] = {}
    for is_cancer, until in (True, PATIENTS // 2), (False, PATIENTS):
        for row in training:
            if (row["diagnosis"] == "Adenocarcinoma") == is_cancer and len(chosen) < until:
                chosen.setdefault(row["patient"], row)

    def load(row: dict[str, str]) -> Slide:
        pixels = (np.array(Image.open(data / row["image"]).convert("RGB")) / 255).astype("f4")
        return Slide(data / row["image"], pixels, np.array(Image.open(data / row["labels"])))

    unseen = [row for row in rows if row["split"] == among and row["patient"] not in chosen]
    return [load(row) for row in chosen.values()], [load(row) for row in unseen[:120]]


def draw(slides: list[Slide], each: int, length: int, rng: np.random.Generator) -> list[Stroke]:
    """Straight lines that stay within one class, the classes in turn."""
    strokes: list[Stroke] = []
    for index, slide in enumerate(slides):
        for label in [2, 1] * each:
            inside = binary_erosion(slide.labels == label, iterations=4)
            places = np.argwhere(inside)
            for attempt in range(2000 if len(places) else 0):
                (y1, x1), (y2, x2) = places[rng.integers(len(places), size=2)]
                is_long = length / (2 + attempt // 500) <= np.hypot(x2 - x1, y2 - y1) <= length
                if is_long and inside[line(y1, x1, y2, x2)].all():
                    strokes.append((index, label, x1, y1, x2, y2))
                    break
    return strokes


def paint(
    files: list[Path], strokes: list[Stroke], folder: Path, *settings: object
) -> dict[str, float]:
    rows = (f"{file},,{i}" for i, file in enumerate(files))
    (folder / "dataset.csv").write_text("\n".join(["image,labels,patient", *rows]))
    lines = (",".join(map(str, stroke)) for stroke in strokes)
    (folder / "strokes.csv").write_text("\n".join(["slide,class,x1,y1,x2,y2", *lines]))
    jar = os.environ.get("BIOFORMATS")
    options = [f"-Dmargins.bioformats={jar}"] if jar else []
    tables = folder / "dataset.csv", folder / "strokes.csv"
    return run_java("LiveBenchmark", *tables, *settings, options=options)


def ours(folder: Path, unseen: list[Slide]) -> list[NDArray[np.bool_]]:
    table, results = folder / "unseen.csv", folder / "results"
    table.write_text("\n".join(["image", *(str(slide.file) for slide in unseen)]))
    model = folder / "dataset_model.zip"
    timed([MARGINS, "batch", "--dataset", table, "--model", model, "--output", results])
    return [tifffile.imread(results / slide.file.stem / "mask.tif") > 0 for slide in unseen]


def forest(folder: Path, painted: list[Slide], unseen: list[Slide]) -> list[NDArray[np.bool_]]:
    """Multi-scale filters and a random forest, on every pixel that the saved strokes cover."""

    def features(slide: Slide) -> NDArray[np.float32]:
        stack = multiscale_basic_features(slide.pixels, channel_axis=-1, sigma_min=1, sigma_max=8)
        return np.asarray(stack)

    rows, truth = [], []
    for slide in painted:
        saved = json.loads((folder / "dataset_labels" / f"{slide.file.stem}.geojson").read_text())
        stack = features(slide)
        for stroke in saved["features"]:
            ring = np.array(stroke["geometry"]["coordinates"][0])[:, ::-1] - 0.5
            rows.append(stack[polygon2mask(slide.labels.shape, ring)])
            truth += [stroke["properties"]["name"] == "2"] * len(rows[-1])
    trees = RandomForestClassifier(
        50, min_samples_leaf=3, class_weight="balanced_subsample", random_state=0, n_jobs=-1
    ).fit(np.concatenate(rows), truth)
    maps = []
    for slide in unseen:
        grid = features(slide)[::2, ::2]
        scores = trees.predict_proba(grid.reshape(-1, grid.shape[-1]))[:, 1]
        smooth = gaussian_filter(scores.reshape(grid.shape[:2]), 2).repeat(2, 0).repeat(2, 1)
        maps.append(smooth[: slide.labels.shape[0], : slide.labels.shape[1]] >= 0.5)
    return maps


def error(maps: list[NDArray[np.bool_]], unseen: list[Slide]) -> float:
    pairs = [
        (m[s.labels > 0], s.labels[s.labels > 0] == 2) for m, s in zip(maps, unseen, strict=True)
    ]
    return float(sum((a ^ b).sum() for a, b in pairs) / sum((a | b).sum() for a, b in pairs))


def trial(
    name: str, data: Path, among: str, seed: int, folder: Path, *weights: str
) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    if name == "slide":
        # Along the epidermis, and within the dermis.
        strokes = [(0, 2, 1130, 1950, 1180, 2150), (0, 1, 1000, 900, 1050, 1200)]
        return paint([data / "CMU-1-Small-Region.svs"], strokes, folder, 5, *weights)
    painted, unseen = bladder(data) if name == "bladder" else colon(data, among, rng)
    strokes = draw(painted, 4 if name == "bladder" else 3, 100, rng)
    figures = paint([slide.file for slide in painted], strokes, folder, SECONDS, *weights)
    return figures | {
        "error": error(ours(folder, unseen), unseen),
        "forest_error": error(forest(folder, painted, unseen), unseen),
    }


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=["bladder", "colon", "slide"])
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--among", default="test", help="the colon's patients to score on")
    parser.add_argument("--weights", nargs=1, default=[], help="an encoder, which is frozen")
    given = parser.parse_args()
    for name in given.names:
        runs = []
        for seed in range(given.draws):
            with tempfile.TemporaryDirectory() as scratch:
                runs.append(
                    trial(
                        name,
                        given.data.resolve() / name,
                        given.among,
                        seed,
                        Path(scratch),
                        *given.weights,
                    )
                )
            print(name, seed, {key: round(value, 3) for key, value in runs[-1].items()}, flush=True)
        print(
            name, "mean", {key: round(statistics.mean(r[key] for r in runs), 3) for key in runs[0]}
        )


if __name__ == "__main__":
    main()

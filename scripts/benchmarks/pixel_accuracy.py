"""Scores the tree and the MLP beside scikit-learn on the same splits, and checks against scipy.

Give a folder with indian_pines.hdr, .img and indian_pines_labels.tif to add that scene.
"""

import csv
import io
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import tifffile
from harness import JAVA, class_path
from numpy.typing import NDArray
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

Pixels = tuple[NDArray[np.float32], NDArray[np.uint8]]
SPECIMENS = range(1, 24)
HEADER = "image,labels,patient,split\n"


def java(main: str, *arguments: object) -> str:
    command = [JAVA, "-cp", class_path(), f"org.spectralmargins.{main}", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def accuracies(dataset: Path, train: Pixels, test: Pixels, seed: int) -> list[float]:
    """Our tree and MLP on the dataset, then scikit-learn's on the same pixels."""
    keys = ["--model", "tree,mlp", "--positive", 2, "--split", "dataset", "--seed", seed]
    features = "bands" if dataset.stem == "pines" else "all"
    table = java("cli.Main", "evaluate", "--dataset", dataset, "--features", features, *keys)
    tree = DecisionTreeClassifier(max_depth=10, random_state=seed)
    mlp = MLPClassifier((32, 32, 32), batch_size=200, max_iter=100, tol=1e-3, random_state=seed)
    peers = [tree, make_pipeline(StandardScaler(), mlp)]
    ours = [float(row["accuracy"]) for row in csv.DictReader(io.StringIO(table))]
    return ours + [peer.fit(*train).score(*test) for peer in peers]


def report(name: str, folds: list[list[float]]) -> None:
    tree, mlp, peer_tree, peer_mlp = 100 * np.mean(folds, axis=0)
    print(f"| {name} | {tree:.2f} | {peer_tree:.2f} | {mlp:.2f} | {peer_mlp:.2f} |")


def pines(source: Path, folder: Path) -> None:
    """Each split tests on every tenth labelled pixel, from another start."""
    cube = np.fromfile(source / "indian_pines.img", "<u2").reshape(145, 200, 145)
    bands = cube.transpose(0, 2, 1).astype(np.float32)
    labels = tifffile.imread(source / "indian_pines_labels.tif")
    place = np.cumsum(labels > 0).reshape(labels.shape)
    dataset = folder / "pines.csv"
    rows = [f"{source / 'indian_pines.hdr'},{s}.tif,{s},{s}\n" for s in ("train", "test")]
    dataset.write_text(HEADER + "".join(rows))
    folds = []
    for start in range(6):
        sides = []
        for side, chosen in (("train", place % 10 != start), ("test", place % 10 == start)):
            tifffile.imwrite(folder / f"{side}.tif", labels * chosen)
            sides.append((bands[labels * chosen > 0], labels[labels * chosen > 0]))
        folds.append(accuracies(dataset, sides[0], sides[1], start))
    report("Indian Pines", folds)


def specimen(folder: Path, number: int) -> Pixels:
    matrices = np.fromfile(folder / f"s{number}.img", "<f4").reshape(16, -1).T
    labels = tifffile.imread(folder / f"s{number}_labels.tif").ravel()
    m00 = matrices[:, 0]
    features = matrices / m00[:, None]
    features[:, 0] = m00 / np.median(m00[m00 >= 0.2 * np.quantile(m00, 0.98)])
    return features[labels > 0], labels[labels > 0]


def join(parts: list[Pixels]) -> Pixels:
    return np.concatenate([p[0] for p in parts]), np.concatenate([p[1] for p in parts])


def cervix(folder: Path, pixels: dict[int, Pixels]) -> None:
    """Each split tests on a third of the specimens."""
    dataset = folder / "thirds.csv"
    folds = []
    for third in range(3):
        role = {n: "test" if n % 3 == third else "train" for n in SPECIMENS}
        rows = [f"s{n}.hdr,s{n}_labels.tif,s{n},{role[n]}\n" for n in SPECIMENS]
        dataset.write_text(HEADER + "".join(rows))
        sides = [join([pixels[n] for n in SPECIMENS if role[n] == s]) for s in ("train", "test")]
        folds.append(accuracies(dataset, sides[0], sides[1], third))
    report("23 simulated specimens", folds)


def statistics(folder: Path, pixels: dict[int, Pixels]) -> None:
    """m00 is left out, since our median of it comes from a sample of the image."""
    java("cli.Main", "check", "--dataset", folder / "dataset.csv", "--output", folder)
    worst = 0.0
    for row in csv.DictReader(io.StringIO((folder / "statistics.csv").read_text())):
        element = int(row["feature"][1:], 4)
        groups = [x[y == int(row["class"]), element].astype(float) for x, y in pixels.values()]
        values = np.concatenate(groups)
        kruskal = stats.kruskal(*[group for group in groups if group.size])
        normal = stats.kstest(values, stats.norm(values.mean(), values.std(ddof=1)).cdf)
        columns = ("kruskal_h", "kruskal_p", "ks_d", "ks_p")
        for column, peer in zip(columns, [*kruskal, *normal], strict=True):
            if element > 0 and peer > 1e-300:
                worst = max(worst, abs(float(row[column]) / peer - 1))
    print(
        f"\nThe statistics and their p differ from scipy's by at most {worst:.1e} of their value."
    )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| accuracy, % | tree | scikit-learn | mlp | scikit-learn |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if len(sys.argv) > 1:
            pines(Path(sys.argv[1]).resolve(), folder)
        java("learn.pixels.Specimens", folder, 64)
        pixels = {number: specimen(folder, number) for number in SPECIMENS}
        cervix(folder, pixels)
        statistics(folder, pixels)


if __name__ == "__main__":
    main()

"""PCA, MNF, spectral angles and k-means, from an ENVI file to an ENVI file, beside their peers.

    explore.py [--side 2000] [--bands 84] [--agree CUBE.hdr]

Ours runs the commands in a warm JVM with a heap of 512 MB. With --agree, the results on a real cube
are compared in place of the times.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import spectral
from harness import MARGINS, Row, median_ms, print_table, run_java
from numpy.typing import NDArray
from segmentation import timed
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

COUNT = 6
Array = NDArray[Any]


def load(header: Path) -> Array:
    image = spectral.open_image(str(header))
    good = np.array(image.metadata.get("bbl", [1] * image.nbands), float) > 0
    cube = image.open_memmap(interleave="bip").astype("f4")
    if image.scale_factor != 1:
        cube /= image.scale_factor
    return np.asarray(cube if good.all() else cube[..., good])


def rows(cube: Array) -> Array:
    return cube.reshape(-1, cube.shape[-1])


def mnf(cube: Array) -> Any:
    return spectral.mnf(spectral.calc_stats(cube), spectral.noise_from_diffs(cube))


def simulate(header: Path, side: int, bands: int) -> Array:
    """Patches of six smooth spectra, mixed and with noise. Returns those spectra."""
    rng = np.random.default_rng(0)
    spectra = 1500 + 100 * rng.normal(size=(COUNT, bands)).cumsum(1).clip(-12, 20)
    shares = rng.dirichlet([0.2] * COUNT, (side // 20, side // 20)).astype("f4")
    cube = np.empty((bands, side, side), "<u2")
    for band in range(bands):
        plane = (shares @ spectra[:, band].astype("f4")).repeat(20, 0).repeat(20, 1)
        cube[band] = plane + 20 * rng.standard_normal((side, side), "f4")
    cube.tofile(header.with_suffix(".img"))
    sizes = f"samples = {side}\nlines = {side}\nbands = {bands}\n"
    header.write_text(f"ENVI\n{sizes}data type = 12\ninterleave = bsq\nbyte order = 0\n")
    return np.asarray(spectra)


def write_library(spectra: Array, file: Path) -> None:
    np.savetxt(file, np.column_stack([np.arange(spectra.shape[1]) + 1, spectra.T]), delimiter=",")


def time_all(folder: Path, side: int, bands: int) -> None:
    header = folder / "cube.hdr"
    spectra = simulate(header, side, bands)
    write_library(spectra, folder / "library.csv")
    members = spectra.astype("f4")
    peers: dict[str, dict[str, Callable[[Array], Array]]] = {
        "pca": {"scikit-learn": lambda cube: PCA(COUNT).fit_transform(rows(cube))},
        "mnf": {"Spectral Python": lambda cube: mnf(cube).reduce(cube, num=COUNT)},
        "match": {"Spectral Python": lambda cube: spectral.spectral_angles(cube, members)},
        "cluster": {
            "scikit-learn": lambda cube: KMeans(COUNT, random_state=0).fit_predict(rows(cube)),
        },
    }
    ours = run_java("ExploreBenchmark", folder, options=["-Xmx512m"])

    def time_peer(work: Callable[[Array], Array]) -> float:
        return median_ms(lambda: work(load(header)).tofile(folder / "peer.img"), 1)

    print_table(
        [Row(k, ours[k], name, time_peer(work)) for k in peers for name, work in peers[k].items()]
    )


def agree(header: Path, folder: Path) -> None:
    cube = load(header)
    pixels = rows(cube).astype("f8")

    def ours(command: str, *keys: object) -> Array:
        timed([MARGINS, command, "--input", header, *keys, "--output", folder / "ours.hdr"])
        return rows(load(folder / "ours.hdr"))

    def difference(mine: Array, theirs: Array) -> float:
        signs = np.sign((mine * theirs).sum(0))
        return float((np.abs(mine - signs * theirs).max(0) / theirs.std(0)).max())

    print("pca", difference(ours("components"), PCA(COUNT).fit_transform(pixels)))
    theirs = rows(mnf(cube.astype("f8")).reduce(cube.astype("f8"), num=COUNT).real)
    print("mnf", difference(ours("components", "--method", "mnf"), theirs))
    clusters = KMeans(COUNT, n_init=5, random_state=0).fit(pixels)
    labels = ours("cluster", "--spectra", folder / "centres.csv").ravel()
    squares = sum(pixels[labels == k].var(0).sum() * (labels == k).sum() for k in set(labels))
    print("k-means, our sum of squares over theirs", squares / clusters.inertia_)
    centres = np.loadtxt(folder / "centres.csv", delimiter=",", skiprows=1)[:, 1:].T
    angles = rows(spectral.spectral_angles(cube.astype("f8"), centres))
    print("angles", np.abs(ours("match", "--library", folder / "centres.csv") - angles).max())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--side", type=int, default=2000)
    parser.add_argument("--bands", type=int, default=84)
    parser.add_argument("--agree", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.agree:
            agree(given.agree.resolve(), Path(scratch))
        else:
            time_all(Path(scratch), given.side, given.bands)


if __name__ == "__main__":
    main()

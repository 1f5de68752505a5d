"""Checks the instrument models against polanalyser and Katsu, which simulate and solve them too.

The peers make noisy intensities of known matrices. Each line gives the largest difference of an
element, as a share of m00: ours from the truth without noise, and ours from the peer's with it.
"""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import polanalyser as pa
import tifffile
from harness import JAVA, class_path
from katsu import mueller as katsu
from katsu.polarimetry import drrp_data_reduction_matrix
from numpy.typing import NDArray

Array = NDArray[Any]
SIDE = 24
SONY = np.radians([[90, 45], [135, 0]])
RANDOM = np.random.default_rng(1)
TRUTH = np.diag([1, 0.6, 0.5, 0.4]) @ pa.retarder(0.6, 0.35) @ pa.rotator(0.1)
TRUTH = TRUTH @ (0.8 * np.eye(4) + 0.4 * pa.polarizer(1.1))


def ours(folder: Path, frames: Array, *keys: object) -> Array:
    """The mean matrix of the middle of the image."""
    tifffile.imwrite(folder / "b.tif", frames.astype("f4"), imagej=True)
    arguments = ["--input", folder / "b.tif", "--output", folder / "m.tif", *keys]
    command = [JAVA, "-cp", class_path(), "org.spectralmargins.cli.Main", "mueller-angles"]
    subprocess.run([*command, *map(str, arguments)], check=True, capture_output=True)
    planes = tifffile.imread(folder / "m.tif")
    return np.asarray(planes[:, 4:-4, 4:-4].mean((1, 2)))


def report(name: str, exact: Array, noisy: Array, peer: Array) -> None:
    truth = TRUTH[: peer.shape[0], : peer.shape[1]].ravel()
    pairs = (exact, truth), (noisy, peer.ravel())
    print(f"| {name} |", *(f"{abs(a / a[0] - b / b[0]).max():.0e} |" for a, b in pairs))


def both(folder: Path, frames: Array, *keys: object) -> tuple[Array, Array, Array]:
    """Our matrix without noise and with it, and the noisy frames. A frame has one error."""
    noisy = frames * (1 + 0.01 * RANDOM.normal(size=(len(frames), 1, 1)))
    return ours(folder, frames, *keys), ours(folder, noisy, *keys), noisy


def flat(generators: list[Array], analyzers: list[Array]) -> Array:
    values = [(a @ TRUTH @ g)[0, 0] for g, a in zip(generators, analyzers, strict=True)]
    return np.asarray(np.ones((SIDE, SIDE)) * np.array(values)[:, None, None])


def two_retarders(folder: Path) -> None:
    angles = np.radians(np.arange(0, 180, 5))
    keys = "--generator-angles", "0-175:5", "--ratio", 5
    generators = [pa.qwp(angle) @ pa.polarizer(0) for angle in angles]
    analyzers = [pa.polarizer(0) @ pa.qwp(5 * angle) for angle in angles]
    exact, noisy, frames = both(folder, flat(generators, analyzers), *keys)
    peer = pa.calcMueller(frames, generators, analyzers)[0, 0]
    report("two retarders, 5:1 | polanalyser", exact, noisy, peer)

    def plate(angle: float) -> Array:
        return np.asarray(katsu.linear_retarder(angle, np.radians(127)))

    generators = [plate(angle) @ katsu.linear_polarizer(0) for angle in angles]
    analyzers = [katsu.linear_polarizer(0) @ plate(5 * angle) for angle in angles]
    more = "--generator-retardance", 127, "--analyzer-retardance", 127
    exact, noisy, frames = both(folder, flat(generators, analyzers), *keys, *more)
    inverse = drrp_data_reduction_matrix(np.array(generators), np.array(analyzers), invert=True)
    report(
        "the same, of 127 degrees | Katsu", exact, noisy, (inverse @ frames[:, 0, 0]).reshape(4, 4)
    )


def two_polarizers(folder: Path) -> None:
    states = [pa.polarizer(angle) for angle in np.radians([0, 45, 90, 135])]
    generators, analyzers = states * 4, [state for state in states for _ in range(4)]
    keys = [
        f"--{side}{key}"
        for side in ("generator", "analyzer")
        for key in ("=polarizer", "-angles=0-135:45")
    ]
    exact, noisy, frames = both(folder, flat(generators, analyzers), *keys)
    linear = [[matrix[:3, :3] for matrix in side] for side in (generators, analyzers)]
    report(
        "two polarisers, 3 x 3 | polanalyser", exact, noisy, pa.calcMueller(frames, *linear)[0, 0]
    )


def camera(folder: Path) -> None:
    angles = np.radians(np.arange(0, 180, 20))
    generators = [pa.qwp(angle) @ pa.polarizer(0) for angle in angles]
    mosaics = np.zeros((len(angles), SIDE, SIDE))
    for (y, x), axis in np.ndenumerate(SONY):
        analyzers = [pa.polarizer(axis) @ pa.qwp(3 * angle) for angle in angles]
        mosaics[:, y::2, x::2] = flat(generators, analyzers)[:, y::2, x::2]
    keys = "--analyzer", "retarder-camera", "--generator-angles", "0-160:20", "--ratio", 3
    exact, noisy, frames = both(folder, np.rint(5e4 * mosaics), *keys)
    split = [
        image
        for frame in frames
        for image in pa.demosaicing(np.rint(frame).astype("u2"), pa.COLOR_PolarMono)
    ]
    axes = np.radians([0, 45, 90, 135])
    analyzers = [pa.polarizer(axis) @ pa.qwp(3 * angle) for angle in angles for axis in axes]
    peer = pa.calcMueller(split, [g for g in generators for _ in axes], analyzers)
    report("a camera behind a retarder | polanalyser", exact, noisy, peer[SIDE // 2, SIDE // 2])


def main() -> None:
    print("| instrument | peer | from the truth | from the peer |\n|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        for instrument in two_retarders, two_polarizers, camera:
            instrument(Path(name))


if __name__ == "__main__":
    main()

"""Times RandAugment and stain unmixing of one patch beside OpenCV and scikit-learn.

Needs numpy, opencv and scikit-learn.
With all threads, we change several patches at once and OpenCV shares out each operation.
Our NMF has one thread; scikit-learn's better time, on one or on all, counts.
"""

import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from harness import Row, median_ms, print_table, run_java
from numpy.typing import NDArray
from sklearn.decomposition import NMF
from threadpoolctl import threadpool_limits

Image = NDArray[np.float32]
SIDE, BANDS, DRAWS = 224, 84, 165
FROM_600_NM = np.linspace(467, 721, BANDS, dtype=np.float32) - 600


def time_ms(work: Callable[[], object], runs: int, threads: int) -> float:
    cv2.setNumThreads(threads)
    with threadpool_limits(threads):
        return median_ms(work, runs)


def absorbance(patch: Image) -> Image:
    return np.asarray(-np.log10(np.maximum(patch.reshape(-1, BANDS), np.float32(1e-3))))


def sampled_nmf(patch: Image) -> tuple[Image, Image]:
    """The fastest use of scikit-learn: every 25th pixel, then clipped least squares."""
    pixels = absorbance(patch)
    spectra = NMF(3, init="nndsvda", max_iter=1000, random_state=0).fit(pixels[::25]).components_
    return np.maximum(pixels @ np.linalg.pinv(spectra), 0), spectra


def augment_with_opencv(patch: Image, stains: Image) -> None:
    """The stains are fixed and taken as linear, which spares the peer a fit, a log and an exp."""
    random = np.random.default_rng(1)
    unmixer = np.linalg.pinv(stains)

    def move(image: Image, matrix: object) -> Image:
        return np.asarray(cv2.warpAffine(image, np.asarray(matrix, np.float32), (SIDE, SIDE)))

    def clip(image: object) -> Image:
        values = np.asarray(image, np.float32)
        return np.asarray(np.clip(values, 0, 1, out=values))

    def contrast(image: Image, score: float) -> Image:
        gain = 1.0157 * score / (2.0157 - score)
        result = image * gain
        result += 0.5 - gain / 2
        return clip(result)

    def zero(image: Image, strength: float) -> Image:
        result = image.copy()
        result[..., random.choice(BANDS, 1 + int(3 * strength), replace=False)] = 0
        return result

    def sharpen(image: Image, s: float) -> Image:
        kernel = np.array([[0, -s, 0], [-s, 1 + 4 * s, -s], [0, -s, 0]], np.float32)
        return clip(cv2.filter2D(image, -1, kernel))

    operations: list[Callable[[Image, float], Image]] = [
        lambda a, s: a,
        lambda a, s: move(a, cv2.getRotationMatrix2D((111.5, 111.5), -90 * s, 1)),
        lambda a, s: move(a, [[1, s / 2, -56 * s], [0, 1, 0]]),
        lambda a, s: move(a, [[1, 0, round(112 * s)], [0, 1, 0]]),
        lambda a, s: clip(a + s),
        lambda a, s: contrast(a, 2 * s),
        sharpen,
        lambda a, s: clip(a + random.uniform(-s / 2, s / 2, BANDS).astype(np.float32)),
        lambda a, s: clip(a * (1 + s * FROM_600_NM / 500)),
        zero,
        lambda a, s: clip(np.maximum(a.reshape(-1, BANDS) @ unmixer, 0) ** (0.5 + s) @ stains),
    ]
    for draw in random.permutation(np.arange(3 * DRAWS) % 11).reshape(DRAWS, 3):
        image = patch
        for index in draw:
            image = operations[index](image, random.random()).reshape(patch.shape)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = run_java("AugmentBenchmark", folder)
        planes = np.fromfile(folder / "patch.img", "<f4").reshape(BANDS, SIDE, SIDE)
        maps = np.fromfile(folder / "maps.img", "<f4").reshape(3, -1).T
        spectra = np.fromfile(folder / "spectra.img", "<f4").reshape(BANDS, 3).T
    patch = np.ascontiguousarray(planes.transpose(1, 2, 0))
    amounts, stains = sampled_nmf(patch)
    cores = os.cpu_count() or 1
    draws = partial(augment_with_opencv, patch, stains)
    one, many = (time_ms(draws, 3, threads) / DRAWS for threads in (1, cores))
    nmf = min(time_ms(partial(sampled_nmf, patch), 5, threads) for threads in (1, cores))
    print_table(
        [
            Row("RandAugment, all threads", ours["randaugment_all_threads"], "OpenCV", many),
            Row("RandAugment, one thread", ours["randaugment_one_thread"], "OpenCV", one),
            Row("NMF", ours["nmf"], "scikit-learn on every 25th pixel", nmf),
        ]
    )
    pixels = absorbance(patch)
    for side, fit in (("ours", maps @ spectra), ("peer", amounts @ stains)):
        print(f"nmf residual, {side}: {np.linalg.norm(pixels - fit) / np.linalg.norm(pixels):.4f}")


if __name__ == "__main__":
    main()

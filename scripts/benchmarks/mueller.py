"""Times one 600 x 800 Mueller frame here and in the peers, with two threads.

NumPy is always timed, and two compiled peers if their shared libraries are given. Each
must agree with our results. The library around Eigen exports
`void coherency_eigenvalues(const double *matrices, double *ascending, int count)`.
"""

import argparse
import ctypes
import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

os.environ.update(OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from harness import Row, median_ms, print_table, run_java
from numpy.typing import NDArray

Array = NDArray[Any]
Timing = tuple[str, str, float]
PIXELS = 600 * 800
MIRROR = np.diag([1.0, 1, -1, -1])
PAULI = np.array([[[1, 0], [0, 1]], [[1, 0], [0, -1]], [[0, 1], [1, 0]], [[0, -1j], [1j, 0]]])
BASIS = np.array([np.kron(a, b.conj()).ravel() / 4 for a in PAULI for b in PAULI])


def in_blocks(work: Callable[[slice], Array], size: int = 4000) -> list[Array]:
    """NumPy at its best: blocks that stay in the cache, on two threads."""
    blocks = [slice(start, start + size) for start in range(0, PIXELS, size)]
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, blocks))


def agree(ours: Array, theirs: Array, tolerance: float) -> None:
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance)


def lu_chipman(m: Array) -> Array:
    """Depolarization and the four angles, by singular value decomposition."""
    n = m / m[:, :1, :1]
    d = n[:, :1, 1:]
    q = np.sqrt(1 - (d * d).sum(2, keepdims=True))
    lean = (n[:, 1:, 1:] @ d.swapaxes(1, 2) / (1 + q) - n[:, 1:, :1]) / q
    block = (n[:, 1:, 1:] + lean * d) / q
    u, s, vt = np.linalg.svd(block)
    u[:, :, 2] *= np.sign(np.linalg.det(block))[:, None]
    r = (u @ vt).transpose(1, 2, 0)
    angles = [
        np.arccos(np.clip((np.trace(r) - 1) / 2, -1, 1)),
        np.arctan2(np.hypot(r[0, 2], r[1, 2]), r[2, 2]),
        np.arctan2(r[1, 0] - r[0, 1], r[0, 0] + r[1, 1]) / 2,
        np.arctan2(-r[0, 2], r[1, 2]) / 2 % np.pi,
    ]
    return np.stack([1 - s.mean(1), *np.degrees(angles)], axis=1)


def time_numpy(a: Array, b: Array, w: Array, m: Array, maps: Array) -> Iterator[Timing]:
    left = (MIRROR @ np.linalg.inv(a)).astype("f4")
    right = np.linalg.inv(w).astype("f4")
    single = b.astype("f4")

    def multiply(part: slice) -> Array:
        return np.asarray(left[part] @ single[part] @ right[part])

    def invert(part: slice) -> Array:
        return np.asarray(np.linalg.solve(a[part], b[part]) @ np.linalg.inv(w[part]))

    def polar(part: slice) -> Array:
        return lu_chipman(m[part])

    def eigenvalues(part: slice) -> Array:
        flat = (m[part] / m[part, :1, :1]).reshape(-1, 16)
        return np.linalg.eigvalsh((flat @ BASIS).reshape(-1, 4, 4))

    agree(m, np.concatenate(in_blocks(multiply)), 1e-6)
    agree(maps[:, 2:6], np.concatenate(in_blocks(polar))[:, :4], 1e-3)
    agree(maps[:, 10:6:-1], np.concatenate(in_blocks(eigenvalues)), 4e-7)
    yield "matrices", "NumPy", median_ms(lambda: in_blocks(multiply), 5)
    yield "matrices_inverting", "NumPy", median_ms(lambda: in_blocks(invert), 3)
    yield "lu_chipman", "NumPy", median_ms(lambda: in_blocks(polar), 3)
    yield "eigenvalues", "NumPy", median_ms(lambda: in_blocks(eigenvalues), 3)


def call(function: Any, *arrays: Array) -> None:
    function(*(ctypes.c_void_p(array.ctypes.data) for array in arrays))


def time_libmp(path: str, a: Array, b: Array, w: Array, m: Array, maps: Array) -> Iterator[Timing]:
    library = ctypes.CDLL(path)
    a, b, w = (np.ascontiguousarray(x.swapaxes(1, 2)) for x in (a @ MIRROR, b, w))
    everywhere = np.arange(PIXELS, dtype="i4"), np.array([PIXELS], "i4")
    built, normalized, *factors = np.ones((5, PIXELS, 4, 4))
    results = np.ones((10, PIXELS))

    def build() -> None:
        call(library.mp_comp_MM_AIW, built, normalized, a, b, w, *everywhere)

    def polar() -> None:
        call(library.mp_comp_MM_pol_LuChipman, *factors, normalized, *everywhere)
        call(library.mp_comp_MM_polarim_Params, *results, *factors, *everywhere)

    building = median_ms(build, 9)
    yield "matrices", "libmpMuelMat", building
    yield "matrices_inverting", "libmpMuelMat", building
    yield "lu_chipman", "libmpMuelMat", median_ms(polar, 5)
    agree(m, built.swapaxes(1, 2), 1e-6)
    agree(maps[:, 2], results[9], 1e-5)


def time_eigen(path: str, m: Array, maps: Array) -> Iterator[Timing]:
    solve = ctypes.CDLL(path).coherency_eigenvalues
    values = np.ones((PIXELS, 4))
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (m, values)]
    yield "eigenvalues", "Eigen", median_ms(lambda: solve(*pointers, PIXELS), 5)
    agree(maps[:, 10:6:-1], values, 4e-7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--libmpmuelmat", help="libmpMuelMat's shared library")
    parser.add_argument("--eigen", help="a shared library around Eigen's solver")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ours = run_java("MuellerBenchmark", folder)
        a, b, w, m, planes = (
            np.fromfile(f"{folder}/{name}.img", "<f4")
            .reshape(4, 4, PIXELS)
            .transpose(2, 0, 1)
            .astype(float, order="C")
            for name in ("A", "B", "W", "M", "maps")
        )
    maps = planes.reshape(PIXELS, 16)
    peers = list(time_numpy(a, b, w, m, maps))
    if options.libmpmuelmat:
        peers += time_libmp(options.libmpmuelmat, a, b, w, m, maps)
    if options.eigen:
        peers += time_eigen(options.eigen, m, maps)
    stages = ("matrices", "lu_chipman", "eigenvalues")
    best = sum(min(ms for stage, _, ms in peers if stage == each) for each in stages)
    peers += [(stage, "best of each", best) for stage in ours if "together" in stage]
    print_table([Row(stage, ours[stage], peer, ms) for stage, peer, ms in peers])
    for stage in sorted(ours.keys() - {stage for stage, _, _ in peers}):
        print(f"{stage}: {ours[stage]:.0f} ms, with no peer timed")


if __name__ == "__main__":
    main()

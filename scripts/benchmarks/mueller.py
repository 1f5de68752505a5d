"""Times one 600 x 800 Mueller frame here and in the peers, with two threads.

NumPy and pySCATMECH are always timed, and the compiled peers if their shared libraries are given.
Each must agree with our results. The library around Eigen exports
`void coherency_eigenvalues(const double *matrices, double *ascending, int count)`. It and the one
around SCATMECH export `logarithms` with the same arguments, for 16 results a matrix.
"""

import argparse
import ctypes
import os
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

os.environ.update(OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from harness import Row, median_ms, print_table, run_java
from numpy.typing import NDArray
from pySCATMECH.mueller import MuellerMatrix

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
    yield "matrices", "NumPy, with A and W inverted", median_ms(lambda: in_blocks(multiply), 5)
    yield "matrices", "NumPy", median_ms(lambda: in_blocks(invert), 3)
    yield "lu_chipman", "NumPy", median_ms(lambda: in_blocks(polar), 3)
    yield "eigenvalues", "NumPy", median_ms(lambda: in_blocks(eigenvalues), 3)


def differential_maps(log: Array) -> Array:
    """Circular dichroism, and linear retardance in radians."""
    linear = np.hypot(log[:, 2, 3] - log[:, 3, 2], log[:, 3, 1] - log[:, 1, 3])
    return np.stack([log[:, 0, 3] + log[:, 3, 0], linear], axis=1) / 2


def agree_on_logarithms(maps: Array, log: Array) -> None:
    agree(maps[:, [1, 3]] * [1, np.pi / 180], differential_maps(log.real), 1e-5)


def inverse_diattenuator(d: Array) -> Array:
    q = np.sqrt(1 - (d * d).sum(1))[:, None, None]
    result = np.ones((len(d), 4, 4))
    result[:, 0, 1:] = result[:, 1:, 0] = -d
    result[:, 1:, 1:] = q * np.eye(3) + d[:, :, None] * d[:, None, :] / (1 + q)
    return result


def time_other_methods(m: Array, differential: Array, symmetric: Array) -> Iterator[Timing]:
    """pySCATMECH takes one matrix at a time, so it is timed on a hundredth of the frame.

    It has one thread, and is credited with two. NumPy runs its method on whole blocks.
    """
    metric = np.diag([1.0, -1, -1, -1])

    def logarithms(part: slice) -> Array:
        values, vectors = np.linalg.eig(m[part])
        return np.asarray(vectors * np.log(values + 0j)[:, None, :] @ np.linalg.inv(vectors))

    def singular_values(part: slice) -> Array:
        n = m[part]
        values, vectors = np.linalg.eig(n.swapaxes(1, 2) @ metric @ n @ metric)
        first = vectors[np.arange(len(n)), :, values.real.argmax(1)].real
        core = n @ inverse_diattenuator(first[:, 1:] / first[:, :1])
        core = inverse_diattenuator(core[:, 1:, 0] / core[:, :1, 0]) @ core
        return np.asarray(np.linalg.svd(core[:, 1:, 1:] / core[:, :1, :1])[1])

    ours = -np.sort(-abs(symmetric[:, 7:10]))
    agree_on_logarithms(differential, np.concatenate(in_blocks(logarithms)))
    agree(ours, np.concatenate(in_blocks(singular_values)), 1e-5)
    yield "differential", "NumPy", median_ms(lambda: in_blocks(logarithms), 3)
    yield "symmetric", "NumPy", median_ms(lambda: in_blocks(singular_values), 3)

    warnings.simplefilter("ignore", np.exceptions.ComplexWarning)
    some = [MuellerMatrix(matrix) for matrix in m[::100]]
    agree_on_logarithms(differential[::100], np.array([each.MuellerLog() for each in some]))
    cores = np.array([np.diag(each.Symmetric_Decomposition()[2]) for each in some])
    agree(ours[::100], cores[:, 1:] / cores[:, :1], 1e-5)
    yield (
        "differential",
        "pySCATMECH",
        50 * median_ms(lambda: [each.MuellerLog() for each in some], 3),
    )
    yield (
        "symmetric",
        "pySCATMECH",
        50 * median_ms(lambda: [each.Symmetric_Decomposition() for each in some], 3),
    )


def time_logarithms(peer: str, path: str, m: Array, differential: Array) -> Iterator[Timing]:
    take = ctypes.CDLL(path).logarithms
    log = np.ones((PIXELS, 4, 4))
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (m, log)]
    yield "differential", peer, median_ms(lambda: take(*pointers, PIXELS), 3)
    agree_on_logarithms(differential, log)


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

    yield "matrices", "libmpMuelMat", median_ms(build, 9)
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
    parser.add_argument("--scatmech", help="a shared library around SCATMECH's logarithm")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ours = run_java("MuellerBenchmark", folder)
        *matrices, maps, differential, symmetric = (
            np.fromfile(f"{folder}/{name}.img", "<f4")
            .reshape(-1, PIXELS)
            .T.astype(float, order="C")
            for name in ("A", "B", "W", "M", "maps", "differential", "symmetric")
        )
    a, b, w, m = (each.reshape(PIXELS, 4, 4) for each in matrices)
    peers = [*time_numpy(a, b, w, m, maps), *time_other_methods(m, differential, symmetric)]
    if options.libmpmuelmat:
        peers += time_libmp(options.libmpmuelmat, a, b, w, m, maps)
    if options.eigen:
        peers += time_eigen(options.eigen, m, maps)
        peers += time_logarithms("Eigen", options.eigen, m, differential)
    if options.scatmech:
        peers += time_logarithms("SCATMECH", options.scatmech, m, differential)
    stages = ("matrices", "lu_chipman", "eigenvalues")
    best = sum(min(ms for stage, _, ms in peers if stage == each) for each in stages)
    peers += [(stage, "best of each", best) for stage in ("together", "command")]
    print_table([Row(stage, ours[stage], peer, ms) for stage, peer, ms in peers])
    for stage in sorted(ours.keys() - {stage for stage, _, _ in peers}):
        print(f"{stage}: {ours[stage]:.0f} ms, with no peer timed")


if __name__ == "__main__":
    main()

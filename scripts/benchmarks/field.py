"""Times a raw 2000 x 2000 x 84 field beside numpy and PyTorch. Writes 3.4 GB of scratch.

The peer's network has the layers of the compact network and random weights, which take the
same time as trained ones.
"""

import os
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from harness import Row, median_ms, print_table, run_java
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from torch import nn

Floats = NDArray[np.float32]
SIDE, BANDS, STEP, FEATURES = 2000, 84, 4, 6
BLOCK = 100_000
STRIP = 5


def in_parallel(work: Callable[[int], None], jobs: Iterable[int]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, jobs))


class Field:
    """The three files, mapped afresh as a program would map each new field."""

    def __init__(self, folder: Path) -> None:
        self.raw, self.white, self.dark = (
            np.asarray(np.memmap(folder / f"{name}.img", np.uint16, "r")).reshape(BANDS, -1)
            for name in ("raw", "white", "dark")
        )

    def calibrate(self, block: tuple[int | slice, slice], out: Floats) -> Floats:
        dark = self.dark[block].astype(np.float32)
        np.subtract(self.raw[block], dark, out=out)
        np.subtract(self.white[block], dark, out=dark)
        return np.divide(out, dark, out=out)


def calibrate(folder: Path, cube: Floats) -> None:
    field = Field(folder)

    def band(number: int) -> None:
        for start in range(0, SIDE * SIDE, BLOCK):
            block = (number, slice(start, start + BLOCK))
            field.calibrate(block, cube[block])

    in_parallel(band, range(BANDS))


def calibrate_to_file(folder: Path) -> float:
    def write() -> None:
        field = Field(folder)
        with (folder / "peer.img").open("wb") as file:

            def band(number: int) -> None:
                out = np.empty(BLOCK, np.float32)
                for start in range(0, SIDE * SIDE, BLOCK):
                    field.calibrate((number, slice(start, start + BLOCK)), out)
                    os.pwrite(file.fileno(), out.data, 4 * (number * SIDE * SIDE + start))

            in_parallel(band, range(BANDS))

    milliseconds = median_ms(write, 1)
    (folder / "peer.img").unlink()
    return milliseconds


def prepare_calibration(folder: Path, cube: Floats) -> Callable[[], None]:
    """For a series, with the references held as 2.7 GB of floats."""
    references = Field(folder)
    dark = references.dark.astype(np.float32)
    gain = 1 / (references.white - dark)

    def band(raw: NDArray[np.uint16], number: int) -> None:
        for start in range(0, SIDE * SIDE, BLOCK):
            block = (number, slice(start, start + BLOCK))
            np.subtract(raw[block], dark[block], out=cube[block])
            cube[block] *= gain[block]

    return lambda: in_parallel(partial(band, Field(folder).raw), range(BANDS))


def only_move(folder: Path, cube: Floats) -> None:
    """The machine's limit: the three files are read, and the cube is filled."""

    def band(number: int) -> None:
        block = bytearray(4 * BLOCK)
        for name in "raw", "white", "dark":
            with (folder / f"{name}.img").open("rb", buffering=0) as file:
                file.seek(2 * number * SIDE * SIDE)
                for _ in range(2 * SIDE * SIDE // len(block)):
                    file.readinto(block)
        cube[number].fill(1)

    in_parallel(band, range(BANDS))


def only_write(folder: Path, cube: Floats) -> float:
    with (folder / "peer.img").open("wb", buffering=0) as file:
        milliseconds = median_ms(lambda: [file.write(cube[0].data) for _ in range(BANDS)], 1)
    (folder / "peer.img").unlink()
    return milliseconds


class Compact(nn.Module):
    def __init__(self, features: int = FEATURES) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(features, 16, 2, 2), layer(16, 32, 3, 2))
        self.down = nn.ModuleList([nn.Identity(), layer(32, 48, 3, 2), layer(48, 64, 3, 2)])
        self.blocks = nn.ModuleList(layer(width, width, 3) for width in (32, 48, 64, 64))
        pool = nn.AvgPool2d(7, 1, 3, count_include_pad=False)
        self.context = nn.Sequential(layer(64, 64, 1), pool, nn.Conv2d(64, 64, 1))
        self.across = nn.ModuleList([nn.Conv2d(48, 32, 1), nn.Conv2d(64, 48, 1)])
        self.up = nn.ModuleList([layer(32, 16, 1), layer(48, 48, 1)])
        self.head = nn.Conv2d(16, 2, 3, 1, 1)

    def classify(self, image: torch.Tensor) -> torch.Tensor:
        """Takes the whole field, binned and projected, and returns its cells' probabilities."""
        x, scales = self.stem(image.contiguous(memory_format=torch.channels_last)), []
        for down, block in zip(self.down, self.blocks[:3], strict=True):
            x = down(x)
            x = x + block(x)
            scales.append(x)
        x = x + self.blocks[3](x)
        x = x + self.context(x)
        for scale in (1, 0):
            size = scales[scale].shape[2:]
            coarse = nn.functional.interpolate(self.across[scale](x), size, mode="bilinear")
            x = self.up[scale](scales[scale] + coarse)
        return torch.softmax(self.head(x), 1)


def layer(inputs: int, outputs: int, side: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2), nn.ReLU())


def binned(counts: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Of whole rows. Sixteen counts of 12 bits still fit in 16."""
    rows = counts.reshape(len(counts), -1, STEP, SIDE).sum(2, np.uint16)
    return np.asarray(rows[..., 0::4] + rows[..., 1::4] + rows[..., 2::4] + rows[..., 3::4])


class Series:
    """Fields that share their references, which are binned once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        field = Field(folder)
        self.dark = binned(field.dark).astype(np.float32)
        self.gain = 1 / (binned(field.white) - self.dark)
        self.weights = np.ones((FEATURES, BANDS), np.float32)

    def features(self) -> torch.Tensor:
        """Bins first, then calibrates, takes the absorbance and projects it."""
        raw = Field(self.folder).raw
        out = np.empty((FEATURES, SIDE // STEP, SIDE // STEP), np.float32)

        def strip(top: int) -> None:
            rows = slice(top, top + STRIP)
            values = (
                binned(raw[:, top * STEP * SIDE : rows.stop * STEP * SIDE]) - self.dark[:, rows]
            )
            values *= self.gain[:, rows]
            values += 0.02
            out[:, rows] = np.tensordot(self.weights, np.log(values, out=values), 1)

        with threadpool_limits(1, "blas"):
            in_parallel(strip, range(0, SIDE // STEP, STRIP))
        return torch.from_numpy(out)[None]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, torch.inference_mode():
        folder = Path(scratch)
        run_java("FieldBenchmark", folder, "prepare")
        os.sync()
        ours = run_java("FieldBenchmark", folder, "detect", options=["-Xmx2g"])
        ours |= run_java("FieldBenchmark", folder, "batch")
        ours |= run_java("FieldBenchmark", folder, "calibrate")
        network = Compact()
        cube = np.ones((BANDS, SIDE * SIDE), np.float32)
        series = Series(folder)
        binning = median_ms(series.features, 7)
        whole = median_ms(lambda: network.classify(series.features()), 7)
        to_memory = median_ms(lambda: calibrate(folder, cube), 7)
        to_file = sorted(calibrate_to_file(folder) for _ in range(3))[1]
        prepared = median_ms(prepare_calibration(folder, cube), 7)
        moving = median_ms(lambda: only_move(folder, cube), 7)
        writing = sorted(only_write(folder, cube) for _ in range(3))[1]
    print_table(
        [
            Row("raw field to probabilities", ours["probabilities"], "numpy, PyTorch", whole),
            Row("one more field of a batch", ours["in_batch"], "numpy's binning", binning),
            Row("calibration, files to memory", ours["to_memory"], "blocked numpy", to_memory),
            Row("calibration, files to memory", ours["to_memory"], "numpy, prepared", prepared),
            Row("calibration, files to memory", ours["to_memory"], "no arithmetic", moving),
            Row("calibration, files to file", ours["to_file"], "blocked numpy", to_file),
            Row("calibration, files to file", ours["to_file"], "writing alone", writing),
        ]
    )
    print(
        f"\nStarting TensorFlow takes {ours['start_up']:.0f} ms and the first field "
        f"{ours['first_field']:.0f} ms. A refined and measured margin takes "
        f"{ours['refined_margin']:.0f} ms a field. With ten such results kept, "
        f"{ours['heap_mb_with_10_results']:.0f} MB of a 2 GB heap are in use."
    )


if __name__ == "__main__":
    main()

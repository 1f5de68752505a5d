"""Times a colour slide of 600 megapixels to its margin, beside OpenSlide or tifffile with PyTorch.

    slide.py [FOLDER]

The slides, at 20x and 40x, are pyramids of JPEG tiles, made of copies of a simulated section. Each
side is a whole process. The peers read the second level, classify every window that has colour, and
outline the result with OpenCV; they judge no marks, measure no clearance and write no report.
A folder keeps the slides for the next run. BIOFORMATS is the path of bioformats_package.jar.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import openslide
import tifffile
import torch
from field import Compact, in_parallel
from harness import MARGINS, Row, median_ms, print_table
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
SIDE, TILE = 24576, 256
PIXELS_UM, BINNED_UM = (0.5, 0.25), 2.5
SECTION, SECTION_UM = 2048, 0.5
FACTORS = 1, 4, 16
CELL, WINDOW, RIM = 4, 1024, 160


def margins(*arguments: object) -> None:
    subprocess.run([MARGINS, *map(str, arguments)], check=True, capture_output=True)


def tiles(section: Picture, pixel_um: float, factor: int) -> Iterator[Picture]:
    side = round(SECTION * SECTION_UM / pixel_um / factor)
    one = cv2.resize(section, (side, side), interpolation=cv2.INTER_AREA)
    wrapped = np.pad(one, ((0, TILE), (0, TILE), (0, 0)), "wrap").astype(np.uint8)
    for y, x in np.ndindex(SIDE // factor // TILE, SIDE // factor // TILE):
        top, left = y * TILE % side, x * TILE % side
        yield wrapped[top : top + TILE, left : left + TILE]


def write_slide(folder: Path, section: Picture, pixel_um: float) -> None:
    with tifffile.TiffWriter(folder / f"{pixel_um}.svs", bigtiff=True) as file:
        for factor in FACTORS:
            side = SIDE // factor
            file.write(
                tiles(section, pixel_um, factor),
                shape=(side, side, 3),
                dtype=np.uint8,
                tile=(TILE, TILE),
                compression="jpeg",
                description=f"Aperio Image Library\n{side}x{side}|MPP = {pixel_um}",
                metadata=None,
            )
            # Readers know Aperio's levels by the small pictures between and after them.
            for name in {1: ["thumbnail"], FACTORS[-1]: ["label", "macro"]}.get(factor, []):
                small = section[:TILE, :TILE]
                file.write(small, description=f"Aperio Image Library\n{name}", metadata=None)


def prepare(folder: Path) -> None:
    margins("sample-slides", "--patients", 2, "--side", SECTION, "--bands", 12, "--output", folder)
    white, dark = (folder / f"simulated_{name}.hdr" for name in ("white", "dark"))
    raw = ["--input", folder / "simulated_slide_1.hdr", "--white", white, "--dark", dark]
    margins("calibrate", *raw, "--output", folder / "section.hdr")
    margins("rgb", "--input", folder / "section.hdr", "--output", folder / "section.tif")
    section = tifffile.imread(folder / "section.tif")
    for pixel_um in PIXELS_UM:
        write_slide(folder, section, pixel_um)
    scale = 1 / SECTION_UM, 1 / SECTION_UM
    tifffile.imwrite(
        folder / "section.tif", section, imagej=True, resolution=scale, metadata={"unit": "um"}
    )
    table = folder / "train.csv"
    table.write_text("image,labels,patient\nsection.tif,simulated_slide_1_truth.zip,A")
    dataset = ["--dataset", table, "--positive", "Tumour"]
    margins("train", *dataset, "--epochs", 3, "--output", folder / "model.zip")


def with_openslide(file: Path) -> Picture:
    slide = openslide.OpenSlide(file)
    side = SIDE // FACTORS[1]
    level = np.empty((side, side, 3), np.uint8)

    def strip(top: int) -> None:
        part = slide.read_region((0, top * FACTORS[1]), 1, (side, TILE))
        level[top : top + TILE] = np.asarray(part)[..., :3]

    in_parallel(strip, range(0, side, TILE))
    return level


def with_tifffile(file: Path) -> Picture:
    return np.asarray(tifffile.imread(file, key=2, maxworkers=2), np.uint8)


READERS: dict[str, Callable[[Path], Picture]] = {
    "OpenSlide": with_openslide,
    "tifffile": with_tifffile,
}


def peer(folder: Path, reader: str, pixel_um: float) -> None:
    side = int(SIDE * pixel_um / BINNED_UM) // (4 * CELL) * 4 * CELL
    level = READERS[reader](folder / f"{pixel_um}.svs")
    picture = cv2.resize(level, (side, side), interpolation=cv2.INTER_AREA)
    absorbance = -np.log((np.arange(256, dtype=np.float32) / 255 + 0.02) / 1.02)
    network = Compact(3)
    found = np.zeros((side // CELL, side // CELL), np.float32)
    for y, x in np.ndindex(-(-side // WINDOW), -(-side // WINDOW)):
        top, left = max(0, y * WINDOW - RIM), max(0, x * WINDOW - RIM)
        window = picture[top : (y + 1) * WINDOW + RIM, left : (x + 1) * WINDOW + RIM]
        if window[::CELL, ::CELL].min() < 200:
            values = torch.from_numpy(cv2.LUT(window, absorbance)).permute(2, 0, 1)[None]
            cells = network.classify(values)[0, 1].numpy()
            own = cells[(y * WINDOW - top) // CELL :, (x * WINDOW - left) // CELL :]
            found[y * WINDOW // CELL :, x * WINDOW // CELL :][: len(own), : own.shape[1]] = own
    mask = (found >= np.median(found)).astype(np.uint8)
    rings = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0]
    tifffile.imwrite(folder / "peer.tif", found)
    (folder / "peer.json").write_text(json.dumps([ring.tolist() for ring in rings]))


def timed(command: list[object]) -> float:
    run = partial(subprocess.run, list(map(str, command)), check=True, capture_output=True)
    return min(median_ms(run, 1) for _ in range(2))


def main() -> None:
    os.environ["MARGINS_JAVA_OPTIONS"] = f"-Dmargins.bioformats={os.environ['BIOFORMATS']}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else scratch)
        if not (folder / "model.zip").exists():
            prepare(folder)
        rows = []
        for pixel_um in PIXELS_UM:
            keys = ["--input", folder / f"{pixel_um}.svs", "--model", folder / "model.zip"]
            ours = timed([MARGINS, "detect", *keys, "--output", folder / "margin"])
            for name in READERS:
                ms = timed([sys.executable, __file__, folder, name, pixel_um])
                rows.append(Row(f"600 megapixels of {pixel_um} um", ours, f"{name}, PyTorch", ms))
    print_table(rows)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        with torch.inference_mode():
            peer(Path(sys.argv[1]), sys.argv[2], float(sys.argv[3]))
    else:
        main()

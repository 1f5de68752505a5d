"""Times every command through Java, a macro and the command line, and every layout of a file.

Usage: sweep.py [small] [large] [layouts]. The Java and macro times are those of a running JVM.
Three commands only open a window, and are left out: probe, paint and live.
"""

import itertools
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
from harness import JAVA, MARGINS, ROOT, class_path, median_ms, run_java

CERVIX = ROOT / "test-images" / "simulated-cervix"
SIZES = {"small": (233, 16, 1), "large": (1111, 16, 7)}
ENVI_TYPES = {"uint8": 1, "int16": 2, "uint16": 12, "int32": 3, "float32": 4, "float64": 5}

# In order: each may read what an earlier one wrote. {o} is a fresh folder for each interface.
# What follows a colon only tells two runs of a command apart.
RAW = "input={i}/simulated_slide_3.hdr white={i}/simulated_white.hdr dark={i}/simulated_dark.hdr"
STUDY = "dataset={i}/dataset.csv positive=Tumour"
TRUTH = "{i}/simulated_slide_3_truth.zip"
COMMANDS = {
    "info": "input={i}/simulated_slide_3.hdr",
    "convert": "input={i}/simulated_slide_3.hdr output={o}/raw.tif",
    "calibrate": RAW + " output={o}/t.hdr",
    "region": "input={o}/t.hdr x=20 y=30 width=200 height=150 output={o}/region.tif",
    "rgb": "input={o}/t.hdr output={o}/rgb.png",
    "components": "input={o}/t.hdr output={o}/components.hdr",
    "match": "input={o}/t.hdr output={o}/angles.hdr labels=" + TRUTH,
    "cluster": "input={o}/t.hdr output={o}/clusters.tif",
    "transform": "input={o}/t.hdr operation=derivative output={o}/slopes.hdr",
    "spectra": "input={o}/t.hdr labels=" + TRUTH,
    "unmix": "input={o}/t.hdr output={o}/stains.hdr",
    "augment": "input={o}/t.hdr output={o}/augmented.hdr",
    "calibrate-polarimeter": "air={c}/air.tif polarizer0={c}/polarizer0.tif dark={c}/dark.tif "
    "polarizer90={c}/polarizer90.tif plate={c}/plate30.tif geometry=reflection output={o}/aw",
    "mueller": "input={i}/b.hdr analyzer={o}/aw/A.csv generator={o}/aw/W.csv output={o}/m.hdr",
    "mueller-angles": "input={i}/b.hdr generator_angles=-52,-15,15,52 frame=as-measured "
    "analyzer_angles=-52,-15,15,52 output={o}/angles.tif",
    "decompose": "input={o}/m.hdr output={o}/maps.hdr",
    "mosaic": "input={o}/m.hdr output={o}/mosaic.png",
    "maps": "input={o}/maps.hdr output={o}/maps.png",
    "matrix": "input={o}/m.hdr",
    "zones": "cuts={i}/cuts.zip output={o}/zones.zip",
    "check": "dataset={i}/dataset.csv",
    "train": STUDY + " epochs=1 output={o}/model.zip",
    "train:tree": STUDY + " model=tree output={o}/tree.zip",
    "train:vit": STUDY + " model=vit epochs=1 output={o}/vit.zip",
    "import-model": "input={v} like={o}/t.hdr positive=b classes=a,b output={o}/imported.zip",
    "attention": "input={o}/t.hdr model={o}/vit.zip output={o}/attention.tif",
    "rules": "model={o}/tree.zip",
    "evaluate": STUDY + " model=tree split=dataset",
    "detect": RAW + " model={o}/model.zip output={o}/margin",
    "measure": RAW + " margin={o}/margin/margin.zip output={o}/edited",
    "compare": "predicted={o}/margin positive=Tumour truth=" + TRUTH,
    "batch": "dataset={i}/dataset.csv model={o}/model.zip output={o}/batch",
    "connect": "microscope=simulator output={o}/profile.json",
    "pixel-size": "microscope=simulator",
    "move": "microscope=simulator x=100 y=100",
    "acquire-mueller": "microscope=simulator output={o}/acquired",
    "snap": "microscope=simulator output={o}/snap.hdr",
    "references": "microscope=simulator output={o}/references",
    "focus": "microscope=simulator",
    "scan": "microscope=simulator columns={n} rows=2 output={o}/scan",
    "sample": "name=slide-1",
    "sample-slides": "patients=2 side={side} output={o}/samples",
    "doctor": "",
    "demo": "output={o}/demo",
}

Job = tuple[str, dict[str, str]]


def margins(*arguments: object) -> str:
    done = subprocess.run([MARGINS, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def write_envi(header: Path, planes: np.ndarray, interleave: str = "bsq", more: str = "") -> None:
    bands, lines, samples = planes.shape
    axes = {"bsq": (0, 1, 2), "bil": (1, 0, 2), "bip": (1, 2, 0)}[interleave]
    np.ascontiguousarray(planes.transpose(axes)).tofile(header.with_suffix(".img"))
    header.write_text(
        f"ENVI\nsamples = {samples}\nlines = {lines}\nbands = {bands}\nbyte order = 0\n"
        f"data type = {ENVI_TYPES[planes.dtype.name]}\ninterleave = {interleave}\n{more}"
    )


def make_inputs(folder: Path, side: int, bands: int, repeats: int) -> None:
    margins("sample-slides", "--patients", 3, "--side", side, "--bands", bands, "--output", folder)
    margins("convert", "--input", CERVIX / "intensities.tif", "--output", folder / "one.hdr")
    header = (folder / "one.hdr").read_text()
    width = int(re.findall(r"samples = (\d+)", header)[0])
    sample = np.fromfile(folder / "one.img", "<u2").reshape(16, -1, width)
    write_envi(folder / "b.hdr", np.tile(sample, (1, repeats, repeats)))
    with zipfile.ZipFile(folder / "cuts.zip", "w") as cuts:
        diagnoses = ("CIN", 0), ("Sound", 90)
        for cut, (name, top) in itertools.product(range(4 * repeats), diagnoses):
            ends = 20 * cut, top, 20 * cut, top + 90
            line = struct.pack(">4shBx10x4f30x", b"Iout", 227, 3, *ends)
            cuts.writestr(f"{name}-{cut + 1}.roi", line)


def jobs(inputs: Path, interface: str, size: str) -> list[Job]:
    side, _, columns = SIZES[size]
    places = {"i": inputs, "o": inputs / interface, "c": CERVIX / "references", "n": columns}
    places |= {"v": ROOT / "src/test/resources/networks/vit", "side": side}
    pairs = {name: (pair.split("=") for pair in keys.split()) for name, keys in COMMANDS.items()}
    work = [(name, {k: v.format(**places) for k, v in keys}) for name, keys in pairs.items()]
    return [job for job in work if job[0] != "demo" or size == "small"]


def command_of(name: str) -> str:
    return name.partition(":")[0]


def through_java(folder: Path, named: Iterable[tuple[str, Job]], runs: int) -> dict[str, float]:
    lines = (
        "\t".join([name, str(runs), command_of(command), *itertools.chain(*keys.items())])
        for name, (command, keys) in named
    )
    (folder / "jobs.tsv").write_text("\n".join(lines))
    return run_java("SweepBenchmark", folder / "jobs.tsv")


def through_macro(folder: Path, work: list[Job]) -> dict[str, float]:
    menu = (ROOT / "plugins.config").read_text()
    labels = {name: label for label, name in re.findall(r'"(.*?)", .*Bridge\("(\S+)"\)', menu)}
    calls = []
    for name, keys in work:
        options = " ".join(f"{key}=[{value}]" for key, value in keys.items())
        calls.append(f't = getTime(); run("{labels[command_of(name)]}", "{options}");')
        calls.append(f'print("took {name} " + (getTime() - t)); close("*");')
    (folder / "sweep.ijm").write_text("\n".join(calls))
    (folder / "plugins").mkdir()
    shutil.copy(ROOT / "target" / "Spectral_Margins.jar", folder / "plugins")
    patcher = next(jar for jar in class_path().split(os.pathsep) if "ij1-patcher" in jar)
    headless = ["-Djava.awt.headless=true", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    imagej = ["-cp", class_path(), "ij.ImageJ", "-ijpath", folder, "-batch", folder / "sweep.ijm"]
    command = [JAVA, *headless, f"-javaagent:{patcher}=init", *map(str, imagej)]
    log = subprocess.check_output(command, text=True)
    times = {name: float(ms) for name, ms in re.findall(r"took (\S+) (\d+)", log)}
    if len(times) < len(work):
        raise RuntimeError(log)
    return times


def sweep(folder: Path, size: str) -> None:
    side, bands, repeats = SIZES[size]
    make_inputs(folder, side, bands, repeats)
    java = through_java(folder, ((job[0], job) for job in jobs(folder, "java", size)), 1)
    macro = through_macro(folder, jobs(folder, "macro", size))
    print(f"\n| {size} input, ms | Java | macro | command line |\n|---|--:|--:|--:|")
    for name, keys in jobs(folder, "cli", size):
        flags = itertools.chain(*((f"--{key}", value) for key, value in keys.items()))
        process = median_ms(partial(margins, command_of(name), *flags), 1)
        print(f"| {name} | {java[name]:.0f} | {macro[name]:.0f} | {process:.0f} |", flush=True)


def layouts(folder: Path) -> None:
    """RGB reads every sample once and writes little, so it shows the cost of reading."""
    named: list[tuple[str, Job]] = []
    for bands, width, height in ((16, 1201, 903), (300, 277, 209)):
        values = np.random.default_rng(1).integers(20, 250, (bands, height, width), np.uint8)
        wavelengths = ", ".join(map(str, np.linspace(420, 730, bands)))
        more = f"reflectance scale factor = 255\nwavelength = {{{wavelengths}}}\n"
        for kind, interleave in itertools.product(ENVI_TYPES, ("bsq", "bil", "bip")):
            name = f"{bands}_{kind}_{interleave}"
            write_envi(folder / f"{name}.hdr", values.astype(kind), interleave, more)
            keys = {"input": str(folder / f"{name}.hdr"), "output": str(folder / "rgb.tif")}
            named.append((name, ("rgb", keys)))
    times = through_java(folder, named, 5)
    print("\n| RGB of 17 million samples, ms | " + " | ".join(ENVI_TYPES) + " |")
    print("|---" + "|--:" * len(ENVI_TYPES) + "|")
    for count, order in itertools.product((16, 300), ("bsq", "bil", "bip")):
        cells = (f"{times[f'{count}_{kind}_{order}']:.0f}" for kind in ENVI_TYPES)
        print(f"| {count} bands, {order} | " + " | ".join(cells) + " |")


def main(parts: list[str]) -> None:
    class_path()
    margins("--help")
    print(f"--help takes {median_ms(partial(margins, '--help'), 5):.0f} ms.")
    for part in parts:
        with tempfile.TemporaryDirectory() as scratch:
            layouts(Path(scratch)) if part == "layouts" else sweep(Path(scratch), part)


if __name__ == "__main__":
    main(sys.argv[1:] or [*SIZES, "layouts"])

"""Times Batch Margins on scans of 10 and 100 simulated fields in one small heap, and on Spark.

Each field is 1000 x 1000 x 84 and holds tissue. They are links to one file, so the disk is not
timed. Build with `mvn -Pspark package -DskipTests`; Spark is timed where SPARK_HOME is set.
"""

import filecmp
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import JAVA, ROOT, run_java

TARGET = ROOT / "target"
CLASS_PATH = f"{TARGET}/Spectral_Margins.jar{os.pathsep}{TARGET}/lib/spectral-margins/base/*"
HEAP = "-Xmx256m"
MARGINS = [JAVA, "-cp", CLASS_PATH, "org.spectralmargins.cli.Main"]


def cut_scan(whole: Path, columns: int, rows: int) -> Path:
    """The top left corner of a scan, as a scan of its own."""
    part = whole.with_name(str(columns * rows))
    shutil.copytree(whole, part, copy_function=os.link)
    manifest = json.loads((whole / "scan.json").read_text())
    side = manifest["camera"]["width"]
    kept = [
        field
        for field in manifest["fields"]
        if field["left_px"] < columns * side and field["top_px"] < rows * side
    ]
    manifest["fields"] = [field | {"number": i + 1} for i, field in enumerate(kept)]
    (part / "scan.json").unlink()
    (part / "scan.json").write_text(json.dumps(manifest))
    return part


def prepare(folder: Path) -> None:
    run_java("ScanBenchmark", folder)
    cut_scan(folder / "100", 1, 1)
    cut_scan(folder / "100", 5, 2)
    (folder / "dataset.csv").write_text("image,labels,patient\n1,truth.zip,A\n")
    keys = ["--dataset", "dataset.csv", "--positive", "Tumour", "--patch", "250", "--epochs", "2"]
    subprocess.run(
        [*MARGINS, "train", *keys, "--output", "model.zip"], cwd=folder, check=True, stdout=2
    )


def seconds(program: list[str], folder: Path, fields: int, output: str) -> float:
    shutil.rmtree(folder / output, ignore_errors=True)
    keys = ["--dataset", str(fields), "--model", "model.zip", "--output", output]
    start = time.perf_counter()
    subprocess.run([*program, "batch", *keys], cwd=folder, check=True, stdout=2)
    return time.perf_counter() - start


def measure(folder: Path) -> None:
    programs = {"one machine": [JAVA, HEAP, *MARGINS[1:]]}
    if "SPARK_HOME" in os.environ:
        os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_SCALA_VERSION": "2.13"}
        programs["Spark, two executors"] = [
            f"{os.environ['SPARK_HOME']}/bin/spark-submit",
            *("--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false"),
            *("--driver-class-path", CLASS_PATH, f"{TARGET}/Spectral_Margins-spark.jar"),
        ]
    print("| run | 10 fields, s | 100 fields, s | ratio | each further field, s | same files |")
    print("|---|--:|--:|--:|--:|---|")
    for index, (name, program) in enumerate(programs.items()):
        few, many = (seconds(program, folder, fields, f"out{index}") for fields in (10, 100))
        results, first = (folder / f"out{i}" / "100" for i in (index, 0))
        same = all(filecmp.cmp(file, results / file.name, False) for file in first.iterdir())
        cells = f"{few:.1f} | {many:.1f} | {many / few:.1f} | {(many - few) / 90:.2f}"
        print(f"| {name} | {cells} | {same if index else ''} |", flush=True)


def main() -> None:
    """A folder given as the argument keeps the scans and the model for the next run."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else temporary).resolve()
        if not (folder / "model.zip").exists():
            prepare(folder)
        measure(folder)


if __name__ == "__main__":
    main()

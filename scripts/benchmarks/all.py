"""Runs every benchmark of speed that brings its own data, for docs/measurements.md.

all.py [NAME ...] runs only some. Without a display, run it under xvfb-run. It needs
`mvn -Pspark package -DskipTests`, and BIOFORMATS as the path of bioformats_package.jar.
"""

import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
RUNS = {
    "field": [],
    "slide": [],
    "timesformer": ["fp32", "bf16"],
    "pixels": [],
    "mueller": [],
    "explore": [],
    "augment": [],
    "microscope": [],
    "batch": [],
    "polarimeters": [],
    "pixel_accuracy": [],
    "sweep": [],
}


def main(names: list[str]) -> None:
    failed = []
    for name in names:
        print(f"\n## {name}\n", flush=True)
        start = time.perf_counter()
        if subprocess.run([sys.executable, FOLDER / f"{name}.py", *RUNS[name]]).returncode:
            failed.append(name)
        print(f"\nThat took {time.perf_counter() - start:.0f} s.", flush=True)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:] or list(RUNS))

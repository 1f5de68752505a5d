"""Runs every benchmark that brings its own data, and prints the tables of docs/performance.md."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def main() -> None:
    for script in sorted(FOLDER.glob("*.py")):
        if script.stem not in ("all", "cervix", "harness", "segmentation"):
            print(f"\n## {script.stem}\n", flush=True)
            subprocess.run([sys.executable, script], check=True)


if __name__ == "__main__":
    main()

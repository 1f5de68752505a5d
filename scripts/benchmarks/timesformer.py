"""Times the base TimeSformer on one patch of 224 x 224 x 84, beside PyTorch.

    python scripts/benchmarks/timesformer.py [fp32|bf16]

Run `mvn -DskipTests package` first. Needs Linux, torch and transformers. The weights are random. Our
time is for mapping an image of one patch; PyTorch's is for the network alone.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
import transformers
from torch.utils import mkldnn

SIDE, FRAMES = 224, 28
TARGET = Path(__file__).resolve().parents[2] / "target"


def java(main: str, *arguments: object) -> str:
    parts = ["Spectral_Margins.jar", "test-classes", "lib/*"]
    path = os.environ.get("CLASSPATH", os.pathsep.join(str(TARGET / part) for part in parts))
    command = ["java", "-cp", path, f"org.spectralmargins.{main}", *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def ours(folder: Path, precision: str) -> dict[str, float]:
    image, model = folder / "patch.hdr", folder / "model.zip"
    keys = {"input": folder, "like": image, "precision": precision, "output": model}
    java("cli.Main", "import-model", *(f"--{key}={value}" for key, value in keys.items()))
    lines = java("benchmark.NetworkBenchmark", model, image).splitlines()
    return {key: float(value) for key, value in map(str.split, lines)}


def peer(model: Any, patch: torch.Tensor, precision: str) -> tuple[float, float]:
    """The seconds and the probability, after the first layer has run once to warm up."""
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
        model.timesformer.encoder.layer[0](model.timesformer.embeddings(patch))
        start = time.perf_counter()
        logits = model(patch).logits
        return time.perf_counter() - start, float(logits.float().softmax(1)[0, 1])


def main(precision: str) -> None:
    torch.manual_seed(1)
    library: Any = transformers
    model = library.TimesformerForVideoClassification(library.TimesformerConfig(num_frames=FRAMES))
    patch = torch.rand(1, FRAMES, 3, SIDE, SIDE)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model.eval().save_pretrained(folder)
        patch.numpy().tofile(folder / "patch.img")
        (folder / "patch.hdr").write_text(
            f"ENVI\nsamples = {SIDE}\nlines = {SIDE}\nbands = {3 * FRAMES}\n"
            "data type = 4\ninterleave = bsq\nbyte order = 0\n"
        )
        result = ours(folder, precision)
    print(f"ours: {result['seconds']:.2f} s, {result['gigabytes']:.2f} GB")

    peers = {"PyTorch": peer(model, patch, precision)}
    if precision == "fp32":
        through_onednn: Any = mkldnn.to_mkldnn
        peers["PyTorch through oneDNN"] = peer(through_onednn(model), patch, precision)
    for label, (seconds, probability) in peers.items():
        print(
            f"{label}: {seconds:.2f} s, {seconds / result['seconds']:.2f}x ours;"
            f" the probabilities differ by {abs(probability - result['probability']):.1e}"
        )


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "fp32")

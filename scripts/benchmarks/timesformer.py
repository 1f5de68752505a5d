"""Times the base TimeSformer on one patch of 224 x 224 x 84, beside PyTorch.

    python scripts/benchmarks/timesformer.py [fp32] [bf16]

Needs Linux, torch and transformers. The weights are random. Our
time is for mapping an image of one patch; PyTorch's is for the network alone.
"""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
import transformers
from harness import Row, print_table, run_java
from torch.utils import mkldnn

SIDE, FRAMES = 224, 28


def peer(model: Any, patch: torch.Tensor, precision: str) -> tuple[float, float]:
    """The milliseconds and the probability, after the first layer has run once to warm up."""
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
        model.timesformer.encoder.layer[0](model.timesformer.embeddings(patch))
        start = time.perf_counter()
        logits = model(patch).logits
        return 1000 * (time.perf_counter() - start), float(logits.float().softmax(1)[0, 1])


def main(precision: str) -> None:
    torch.manual_seed(1)
    library: Any = transformers
    model = library.TimesformerForVideoClassification(library.TimesformerConfig(num_frames=FRAMES))
    patch = torch.rand(1, FRAMES, 3, SIDE, SIDE) / 2
    # Without glass beside it, even noise would not be taken for tissue.
    patch[..., :64] = 1
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model.eval().save_pretrained(folder)
        patch.numpy().tofile(folder / "patch.img")
        (folder / "patch.hdr").write_text(
            f"ENVI\nsamples = {SIDE}\nlines = {SIDE}\nbands = {3 * FRAMES}\n"
            "data type = 4\ninterleave = bsq\nbyte order = 0\n"
        )
        ours = run_java("NetworkBenchmark", folder, precision)

    peers = {"PyTorch": peer(model, patch, precision)}
    if precision == "fp32":
        through_onednn: Any = mkldnn.to_mkldnn
        peers["PyTorch through oneDNN"] = peer(through_onednn(model), patch, precision)
    work = f"base TimeSformer, {precision}"
    print_table([Row(work, ours["ms"], name, ms) for name, (ms, _) in peers.items()])
    difference = abs(peers["PyTorch"][1] - ours["probability"])
    print(f"Peak memory: {ours['gigabytes']:.2f} GB. The probabilities differ by {difference:.1e}.")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or ["fp32"]:
        main(wanted)

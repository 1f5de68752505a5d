"""Times the tree and the MLP beside scikit-learn, on the same pixels of simulated specimens."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
from harness import Row, median_ms, print_table, run_java
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

EPOCHS = 3
PEER = "scikit-learn"


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    with tempfile.TemporaryDirectory() as name:
        ours = run_java("PixelBenchmark", name)
        sample = np.fromfile(Path(name, "sample.f32"), "<f4").reshape(-1, 16)
        labels = np.loadtxt(Path(name, "labels.txt"), dtype=int)
        image = np.fromfile(Path(name, "image.f32"), "<f4").reshape(16, -1).T.copy()

    tree = DecisionTreeClassifier(max_depth=10, random_state=1)
    mlp = MLPClassifier((32, 32, 32), batch_size=200, max_iter=EPOCHS, random_state=1)
    # Our times include the scaling, and the peer's do not.
    scaler = StandardScaler().fit(sample)
    scaled, scaled_image = scaler.transform(sample), scaler.transform(image)
    fit_tree = median_ms(lambda: tree.fit(sample, labels), 3)
    run_tree = median_ms(lambda: tree.predict_proba(image), 31)
    epoch = median_ms(lambda: mlp.fit(scaled, labels), 3) / EPOCHS
    run_mlp = median_ms(lambda: mlp.predict_proba(scaled_image), 31)
    print_table(
        [
            Row("tree, fit on 172,651 x 16", ours["tree_fit"], PEER, fit_tree),
            Row("tree, predict 600 x 800", ours["tree_predict"], PEER, run_tree),
            Row("mlp, one epoch", ours["mlp_fit"], PEER, epoch),
            Row("mlp, predict 600 x 800", ours["mlp_predict"], PEER, run_mlp),
        ]
    )
    print(f"\ncnn1d: {ours['cnn1d_fit']:.0f} ms an epoch, {ours['cnn1d_predict']:.0f} ms an image")


if __name__ == "__main__":
    main()

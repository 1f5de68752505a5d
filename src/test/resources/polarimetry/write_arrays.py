"""Writes the arrays beside it with NumPy, SciPy, h5py and tifffile, for MatrixFilesTest.

Each is one Mueller image of 3 rows and 5 columns, in which m00 is
1000 + 10 y + x and every other element is 10 row + column.
"""

from pathlib import Path

import h5py  # type: ignore[import-untyped]
import numpy as np
import tifffile
from scipy.io import savemat  # type: ignore[import-untyped]

here = Path(__file__).parent
y, x, row, column = np.indices((3, 5, 4, 4))
image = np.where(row + column == 0, 1000 + 10 * y + x, 10 * row + column).astype(float)
by_rows = image.reshape(3, 5, 16)
by_columns = image.swapaxes(2, 3).reshape(3, 5, 16)
m00 = image[..., 0, 0]

np.save(here / "hw44.npy", image)
np.save(here / "fortran.npy", np.asfortranarray(image.astype(">f4")))
np.save(here / "44hw.npy", image.transpose(2, 3, 0, 1).astype("u2").copy())
np.save(here / "16hw.npy", by_rows.transpose(2, 0, 1).astype("i4").copy())
np.save(here / "hw16_by_columns.npy", by_columns.astype("f4"))
np.savez_compressed(here / "one.npz", M11=m00, MM=image, mask=m00 > 0)
np.savez(here / "two.npz", MM=image.astype("f4"), nM=np.ones_like(image, "f4"))
tifffile.imwrite(here / "doubles.tif", by_rows.transpose(2, 0, 1))
for name, kind in {"floats_by_pixel.tif": "f4", "shorts_by_pixel.tif": "u2"}.items():
    samples = by_rows.astype(kind)
    tifffile.imwrite(here / name, samples, photometric="minisblack", planarconfig="contig")
savemat(here / "v5.mat", {"M": image, "note": "text"})
savemat(here / "v7.mat", {"M11s": m00, "s": {"M": by_columns}}, do_compression=True)

with h5py.File(here / "v73.mat", "w", userblock_size=512) as file:
    for name, values in {"M": image, "M11s": m00}.items():
        array = file.create_dataset(name, data=values.T, compression="gzip")
        array.attrs["MATLAB_class"] = np.bytes_("double")
with (here / "v73.mat").open("r+b") as raw:
    raw.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")

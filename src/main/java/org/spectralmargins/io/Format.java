package org.spectralmargins.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Cube;
import org.spectralmargins.io.arrays.Hdf5File;
import org.spectralmargins.io.arrays.MatlabFile;
import org.spectralmargins.io.arrays.NumpyFile;
import org.spectralmargins.io.envi.EnviFile;
import org.spectralmargins.io.ome.VendorFile;
import org.spectralmargins.io.polarimetry.CodFile;
import org.spectralmargins.io.polarimetry.NumberTable;
import org.spectralmargins.io.stack.PictureFile;
import org.spectralmargins.io.tiff.TiffFile;

/** Every kind of image that is opened, or refused by name. The first whose name fits is taken. */
@SuppressWarnings("ImmutableEnumChecker") // The openers are static methods.
enum Format {
  ENVI("hdr", (address, hints) -> EnviFile.open(address.file(), address.file())),
  TIFF("tiff?|btf|tf2|tf8", TiffFile::open),
  PICTURE("png|jpe?g|bmp|gif", (address, hints) -> PictureFile.open(address.file(), hints)),
  NUMPY("np[yz]", NumpyFile::open),
  MATLAB("mat", MatlabFile::open),
  HDF5("h5|hdf5?|he5|nc", Hdf5File::open),
  COD("cod", (address, hints) -> CodFile.open(address)),
  TABLE("csv|tsv|txt|xlsx", (address, hints) -> NumberTable.open(address.file(), hints)),
  VENDOR(
      "svs|ndpi|scn|bif|vsi|qptiff|im3|czi|zvi|lsm|nd2|lif|oir|oib|oif|ims|dcm|jp2",
      (address, hints) -> VendorFile.open(address, "is in a format that ImageJ does not read")),
  ZARR(
      "zarr|n5|zarray|zattrs",
      "an OME-Zarr or N5 image",
      "open it in Fiji and use its window, or convert it to OME-TIFF with raw2ometiff"),
  WHOLE_SLIDE(
      "mrxs|isyntax|i2syntax|kfb|sdpc",
      "a slide that Bio-Formats does not read",
      "export it as OME-TIFF from QuPath or the scanner's own program"),
  CUBERT("cu3s?", "a Cubert measurement", "export it as ENVI or TIFF from Cuvis"),
  PICKLE("pkl|pickle|pt|pth", "a Python pickle", "save the array with numpy.save"),
  WEB_PICTURE(
      "webp|heic|heif|avif|jxl", "a picture that Java does not read", "save it as PNG or TIFF"),
  ARCHIVE("zip|7z|rar|tar|tgz", "an archive, not an image", "unpack it first"),
  OUTLINES("roi|json|geojson|xml|ndpa", "a file of outlines, not an image", "give it as labels");

  private final String extensions;
  private final @Nullable Opener opener;
  private final String refusal;

  @FunctionalInterface
  private interface Opener {
    Cube open(ImageAddress address, Hints hints) throws IOException;
  }

  Format(String extensions, Opener opener) {
    this.extensions = extensions;
    this.opener = opener;
    this.refusal = "";
  }

  Format(String extensions, String what, String remedy) {
    this.extensions = extensions;
    this.opener = null;
    this.refusal = " is " + what + "; " + remedy + ".";
  }

  static Optional<Format> of(Path file) {
    String extension = FileNames.extension(file);
    return Arrays.stream(values())
        .filter(format -> extension.matches(format.extensions))
        .findFirst();
  }

  boolean holdsImages() {
    return opener != null && this != TABLE;
  }

  Cube open(ImageAddress address, Hints hints) throws IOException {
    if (opener == null) {
      throw new BadInputException(address.file() + refusal);
    }
    FileNames.requireFile(address.file());
    return opener.open(address, hints);
  }
}

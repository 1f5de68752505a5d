package org.spectralmargins.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.io.CubeFiles;

class CropTest {
  @Test
  void aCropKeepsValuesThatNoFloatHolds(@TempDir Path folder) throws IOException {
    var bytes = ByteBuffer.allocate(16).putInt(1).putInt(2).putInt(3).putInt(16_777_217);
    Files.write(folder.resolve("a.img"), bytes.array());
    var header =
        Files.writeString(
            folder.resolve("a.hdr"),
            "ENVI\nsamples = 2\nlines = 2\nbands = 1\ndata type = 3\nbyte order = 1\n");

    var corner = CubeFiles.open(header).crop(new Region(1, 1, 1, 1));

    assertThat(corner.reader().readExactly(corner.bounds(), 0)).containsExactly(16_777_217);
  }
}

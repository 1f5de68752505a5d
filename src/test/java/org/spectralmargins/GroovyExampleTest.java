package org.spectralmargins;

import static org.assertj.core.api.Assertions.assertThat;

import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.real.FloatType;
import org.junit.jupiter.api.Test;

class GroovyExampleTest {
  /** ImageJ2 is not on Maven Central, so another ImgLib2 image stands in for its Dataset. */
  @Test
  @SuppressWarnings("unchecked")
  void theExampleRendersAnImgLib2Image() throws IOException {
    var greys = ArrayImgs.floats(2, 1, 20);
    for (int band = 0; band < 20; band++) {
      greys.getAt(0, 0, band).set(1f);
      greys.getAt(1, 0, band).set(0.2159f);
    }
    var binding =
        new Binding(new HashMap<>(Map.of("dataset", greys, "firstNm", 400.0, "lastNm", 700.0)));
    var script =
        Files.readString(Path.of("scripts/Dataset_To_RGB.groovy")).replaceAll("(?m)^#@.*", "");

    new GroovyShell(binding).evaluate(script);

    var rgb = (RandomAccessibleInterval<FloatType>) binding.getVariable("rgb");
    assertThat(rgb.dimensionsAsLongArray()).containsExactly(2, 1, 3);
    for (int channel = 0; channel < 3; channel++) {
      assertThat(rgb.getAt(0, 0, channel).get()).isEqualTo(255);
      assertThat(rgb.getAt(1, 0, channel).get()).as("sRGB's middle grey").isEqualTo(128);
    }
  }
}

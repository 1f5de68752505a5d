package org.spectralmargins;

import static org.assertj.core.api.Assertions.assertThat;

import ij.ImagePlus;
import java.io.File;
import org.codehaus.groovy.jsr223.GroovyScriptEngineFactory;
import org.junit.jupiter.api.Test;
import org.scijava.Context;
import org.scijava.script.AdaptedScriptLanguage;
import org.scijava.script.ScriptService;
import org.spectralmargins.image.Channel;
import org.spectralmargins.testing.Cubes;

class GroovyExampleTest {
  /** ImageJ2 is not on Maven Central, so another ImgLib2 image stands in for its Dataset. */
  @Test
  void theExampleShowsACubeInColourWithItsScale() throws Exception {
    var greys = Cubes.of(2, 1, 20, (x, y, band) -> x == 0 ? 1 : 0.2159);
    var cube =
        greys.withMetadata(
            greys.metadata().withChannels(Channel.allNumbered(20)).withPixelSizeUm(0.5));
    try (var context = new Context()) {
      var scripts = context.service(ScriptService.class);
      scripts.getIndex().add(new AdaptedScriptLanguage(new GroovyScriptEngineFactory()), false);
      var done =
          scripts
              .run(
                  new File("scripts/Dataset_To_RGB.groovy"),
                  true,
                  "cube",
                  cube,
                  "wavelengths",
                  "400-700")
              .get();

      var picture = (ImagePlus) done.getOutput("picture");
      assertThat(picture.getPixel(0, 0)).startsWith(255, 255, 255);
      assertThat(picture.getPixel(1, 0)).as("sRGB's middle grey").startsWith(128, 128, 128);
      assertThat(picture.getCalibration().pixelWidth).isEqualTo(0.5);
    }
  }
}

package org.spectralmargins.imagej;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spectralmargins.image.BadInputException;

class MacroOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "input=a.hdr band_min=5 | {input=a.hdr, band_min=5}",
        "input=[my slide.hdr]  output=[] | {input=my slide.hdr, output=}",
        "input=[scan [2] copy.hdr] seed=1 | {input=scan [2] copy.hdr, seed=1}",
        "input=[scan [2]] seed=1 | {input=scan [2], seed=1}",
        "positive=[Tumour [G2] grade=3] seed=1 | {positive=Tumour [G2] grade=3, seed=1}",
        "input=scan[2].hdr | {input=scan[2].hdr}",
        "input='my slide.hdr' refine | {input=my slide.hdr, refine=true}",
        "input=[a b.hdr] refine output=[c d] | {input=a b.hdr, refine=true, output=c d}",
        "input=[C:\\Donn\u00e9es\\l'\u00e9t\u00e9 x=1.hdr] |"
            + " {input=C:\\Donn\u00e9es\\l'\u00e9t\u00e9 x=1.hdr}",
        "\" \" | {}"
      })
  void valuesKeepTheirSpacesBracketsAndAccents(String options, String parsed) {
    assertThat(MacroOptions.parse(options)).hasToString(parsed);
  }

  @ParameterizedTest
  @CsvSource({"input=my slide.hdr, square brackets", "seed=1 seed=2, twice", "seed = 1, key=value"})
  void whatIsNotKeyAndValueIsRefused(String options, String cause) {
    assertThatThrownBy(() -> MacroOptions.parse(options))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void whatIsRecordedComesBack() {
    var random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      var value =
          random
              .ints(1 + random.nextInt(9), 0, 6)
              .mapToObj(k -> "[]= ab".substring(k, k + 1))
              .collect(Collectors.joining())
              .strip();
      if (!value.isEmpty()) {
        assertThat(MacroOptions.parse("x=" + MacroOptions.bracket(value) + " y=[c d]"))
            .isEqualTo(Map.of("x", value, "y", "c d"));
      }
    }
  }
}

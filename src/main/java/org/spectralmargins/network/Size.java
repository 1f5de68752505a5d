package org.spectralmargins.network;

import java.util.List;

/** The sizes of the published networks. Only the base size is the study's. */
public enum Size {
  TINY(32, transformer(8, 32, 2, 2, 64), convNext(List.of(24, 48), List.of(1, 1))),
  SMALL(64, transformer(8, 96, 4, 3, 384), convNext(List.of(48, 96, 192), List.of(2, 2, 2))),
  BASE(
      224,
      transformer(16, 768, 12, 12, 3072),
      convNext(List.of(128, 256, 512, 1024), List.of(3, 3, 27, 3)));

  private final int side;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Architecture.Transformer transformer;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Architecture.ConvNext convNext;

  Size(int side, Architecture.Transformer transformer, Architecture.ConvNext convNext) {
    this.side = side;
    this.transformer = transformer;
    this.convNext = convNext;
  }

  /** The side to which it resizes a patch. */
  public int side() {
    return side;
  }

  public Architecture of(String kind) {
    return switch (kind) {
      case "timesformer" -> transformer.withFrameBands(3);
      case "vit" -> transformer;
      default -> convNext;
    };
  }

  private static Architecture.Transformer transformer(
      int stridePx, int width, int depth, int heads, int mlpWidth) {
    return new Architecture.Transformer(
        0, stridePx, width, depth, heads, mlpWidth, 1e-6f, true, Architecture.Variant.PLAIN);
  }

  private static Architecture.ConvNext convNext(List<Integer> widths, List<Integer> depths) {
    return new Architecture.ConvNext(4, widths, depths, 1e-6f, true);
  }
}

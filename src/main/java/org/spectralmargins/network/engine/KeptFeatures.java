package org.spectralmargins.network.engine;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.spectralmargins.network.Request;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.types.TFloat32;

/** What a frozen encoder made of the latest tiles, so that none is encoded twice. */
final class KeptFeatures {
  private static final long MOST_BYTES = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3);

  private final Session session;
  private final Network network;
  private final Map<List<Long>, List<Request.Tensor>> kept = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  KeptFeatures(Session session, Network network) {
    this.session = session;
    this.network = network;
  }

  /** One tensor for each of {@link Network#encoded}. */
  List<Request.Tensor> of(Request.Tensor tiles) {
    List<List<Request.Tensor>> each =
        tiles.parts(1).stream()
            .map(tile -> kept.computeIfAbsent(key(tile), absent -> encode(tile)))
            .toList();
    for (Iterator<List<Request.Tensor>> oldest = kept.values().iterator();
        bytes > MOST_BYTES;
        oldest.remove()) {
      bytes -= size(oldest.next());
    }
    return IntStream.range(0, network.encoded().size())
        .mapToObj(map -> Request.Tensor.joined(each.stream().map(maps -> maps.get(map)).toList()))
        .toList();
  }

  private List<Request.Tensor> encode(Request.Tensor tile) {
    try (TFloat32 input = Tensors.of(tile)) {
      Session.Runner runner = session.runner().feed(network.patches(), input);
      network.encoded().forEach(runner::fetch);
      try (Result result = runner.run()) {
        List<Request.Tensor> maps =
            IntStream.range(0, result.size()).mapToObj(i -> Tensors.copyOf(result.get(i))).toList();
        bytes += size(maps);
        return maps;
      }
    }
  }

  /** Two checksums of different polynomials make one of 64 bits, at the speed of memory. */
  private static List<Long> key(Request.Tensor tile) {
    return Stream.concat(
            Stream.of(new CRC32(), new CRC32C())
                .map(
                    sum -> {
                      sum.update(tile.bytes());
                      return sum.getValue();
                    }),
            Arrays.stream(tile.shape()).boxed())
        .toList();
  }

  private static long size(List<Request.Tensor> maps) {
    return maps.stream().mapToLong(map -> map.bytes().length).sum();
  }
}

package org.spectralmargins.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.network.huggingface.Hub;
import org.spectralmargins.testing.Announcements;

/** Downloads from a hub of the test's own, whose large files lie on a second server. */
class HubTest {
  private static final String COMMIT = "ab".repeat(20);
  private static final Path NAME = Path.of("lab/tiny");
  private static final Path NETWORK = Path.of("src/test/resources/encoders/resnet");

  @TempDir Path home;
  private final List<String> requests = new java.util.concurrent.CopyOnWriteArrayList<>();
  private final Announcements announced = new Announcements();
  private HttpServer hub;
  private HttpServer store;
  private byte[] weights;
  private volatile UnaryOperator<byte[]> onTheWay = bytes -> bytes;
  private volatile String weightsName = "model.safetensors";

  @BeforeEach
  void serve() throws Exception {
    weights = Files.readAllBytes(NETWORK.resolve("model.safetensors"));
    var config = Files.readString(NETWORK.resolve("config.json"));
    var configHash = hash("SHA-1", ("blob " + config.length() + "\0" + config).getBytes(UTF_8));
    var weightsHash = hash("SHA-256", weights);
    store =
        start(
            exchange -> {
              var range =
                  Objects.toString(exchange.getRequestHeaders().getFirst("Range"), "bytes=0-");
              int from = Integer.parseInt(range.replaceAll("\\D", ""));
              requests.add(
                  "store from "
                      + from
                      + " with token "
                      + exchange.getRequestHeaders().containsKey("Authorization"));
              answer(
                  exchange,
                  from > 0 ? 206 : 200,
                  onTheWay.apply(Arrays.copyOfRange(weights, from, weights.length)));
            });
    hub =
        start(
            exchange -> {
              var path = exchange.getRequestURI().getPath();
              requests.add(path);
              var text = "";
              int status = 200;
              if (path.contains("gated")
                  && !"Bearer secret"
                      .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.getResponseHeaders().add("X-Error-Code", "GatedRepo");
                status = 401;
              } else if (path.contains("absent")) {
                status = 404;
              } else if (path.contains("/tree/")) {
                text =
                    "[{'path':'config.json','size':%s,'oid':'%s'},{'path':'README.md'},{'path':'%s','size':%s,'oid':'0','lfs':{'oid':'%s'}}]"
                        .formatted(
                            config.length(), configHash, weightsName, weights.length, weightsHash)
                        .replace('\'', '"');
              } else if (path.startsWith("/api/")) {
                text = "{\"sha\":\"%s\",\"cardData\":{\"license\":\"mit\"}}".formatted(COMMIT);
              } else if (path.endsWith("config.json")) {
                text = config;
              } else {
                exchange.getResponseHeaders().add("Location", address(store) + "/blob");
                status = 302;
              }
              answer(exchange, status, text.getBytes(UTF_8));
            });
  }

  @AfterEach
  void stop() {
    hub.stop(0);
    store.stop(0);
  }

  private static HttpServer start(com.sun.net.httpserver.HttpHandler handler) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    return server;
  }

  private static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body);
    }
  }

  private static String address(HttpServer server) {
    return "http://localhost:" + server.getAddress().getPort();
  }

  private static String hash(String algorithm, byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
  }

  private Hub.Found find(Path name, String token) {
    return new Hub(
            Map.of("HF_HOME", home.toString(), "HF_ENDPOINT", address(hub), "HF_TOKEN", token))
        .find(name, announced);
  }

  @Test
  void aModelLandsInTheUsualCacheAndThenNeedsNoNetwork() {
    var found = find(NAME, "");

    assertThat(found.folder()).isEqualTo(home.resolve("hub/models--lab--tiny/snapshots/" + COMMIT));
    assertThat(found.source()).isEqualTo("lab/tiny@" + COMMIT);
    assertThat(found.folder().resolve("model.safetensors")).hasBinaryContent(weights);
    assertThat(home.resolve("hub/models--lab--tiny/refs/main")).hasContent(COMMIT);
    assertThat(announced.text()).contains("lab/tiny", "MB", "licence mit");
    requests.clear();
    assertThat(find(NAME, "")).isEqualTo(found);
    assertThat(requests).isEmpty();
  }

  @Test
  void aBrokenDownloadResumesAndADamagedOneIsNotKept() {
    onTheWay = bytes -> Arrays.copyOf(bytes, 1000);
    assertThatThrownBy(() -> find(NAME, "")).hasMessageContaining("broke off");
    onTheWay = bytes -> new byte[bytes.length];
    assertThatThrownBy(() -> find(NAME, "")).hasMessageContaining("arrived damaged");
    onTheWay = bytes -> Arrays.copyOf(bytes, 2000);
    assertThatThrownBy(() -> find(NAME, "")).hasMessageContaining("broke off");
    onTheWay = bytes -> bytes;

    assertThat(find(NAME, "").folder().resolve("model.safetensors")).hasBinaryContent(weights);
    assertThat(
            requests.stream()
                .filter(request -> request.startsWith("store"))
                .map(request -> request.split(" ", -1)[2]))
        .containsExactly("0", "1000", "0", "2000");
  }

  @Test
  void aTokenOpensAGatedModelAndGoesToTheHubAlone() {
    assertThatThrownBy(() -> find(Path.of("lab/gated"), ""))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("HF_TOKEN");
    assertThat(find(Path.of("lab/gated"), "secret").folder().resolve("config.json")).exists();
    assertThat(requests).contains("store from 0 with token false");
  }

  @Test
  void whatCannotBeHadGetsOneSentence() {
    assertThatThrownBy(() -> find(Path.of("lab/absent"), ""))
        .hasMessageContaining("neither a folder nor a model");
    weightsName = "pytorch_model.bin";
    assertThatThrownBy(() -> find(NAME, "")).hasMessageContaining("save_pretrained");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void aMistypedFolderIsNotLookedUp() {
    assertThat(find(Path.of("src/absent"), "").folder())
        .isEqualTo(Path.of("src/absent").toAbsolutePath());
    assertThat(requests).isEmpty();
  }
}

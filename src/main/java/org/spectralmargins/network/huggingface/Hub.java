package org.spectralmargins.network.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.spectralmargins.image.BadInputException;
import org.spectralmargins.image.Progress;
import org.spectralmargins.image.WorkFailedException;
import org.spectralmargins.io.Claim;
import org.spectralmargins.io.FileNames;
import org.spectralmargins.io.Limits;

/**
 * Models by their names at Hugging Face, in the cache that its Python libraries use. A model that
 * is there already needs no network.
 *
 * @param environment with the variables that those libraries read, such as HF_HOME and HF_TOKEN
 */
public record Hub(Map<String, String> environment) {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*/\\w[\\w.-]*");
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{40,64}");
  private static final int PATIENCE_MILLIS = 60_000;

  /** A network's folder, and what a model file calls it. */
  public record Found(Path folder, String source) {}

  private record Listing(String commit, String licence, List<HubFile> files) {}

  /** A folder of one's own, or else a name such as facebook/dinov2-small. */
  public Found find(Path given, Progress progress) {
    String name = given.toString().replace(File.separatorChar, '/');
    if (!NAME.matcher(name).matches() || Files.exists(given.getName(0))) {
      Path folder = given.toAbsolutePath().normalize();
      return new Found(folder, FileNames.name(folder));
    }
    Path cache = cache().resolve("models--" + name.replace("/", "--"));
    try {
      Path folder = snapshot(name, cache, progress);
      return new Found(folder, name + "@" + FileNames.name(folder));
    } catch (IOException | JsonParseException | IllegalStateException e) {
      throw new WorkFailedException(
          "%s could not be downloaded (%s); run the command again to go on, or give a folder."
              .formatted(
                  name,
                  e instanceof UnknownHostException ? "there is no connection" : e.getMessage()),
          e);
    }
  }

  private Path snapshot(String name, Path cache, Progress progress) throws IOException {
    Path head = cache.resolve("refs/main");
    String commit = Files.exists(head) ? Files.readString(head).strip() : "none";
    Path held = cache.resolve("snapshots").resolve(commit);
    boolean isUsable =
        Files.exists(held.resolve(HuggingFaceFolder.CONFIG))
            && FileNames.list(held).stream()
                .map(FileNames::name)
                .anyMatch(HuggingFaceFolder::holdsWeights);
    // Python fetches only what it is asked for, so the preprocessor may yet be missing.
    boolean isWhole =
        Files.exists(held.resolve(HuggingFaceFolder.PREPROCESSOR))
            || Files.exists(absence(cache, commit));
    try {
      return isUsable && isWhole ? held : download(name, cache, progress);
    } catch (IOException unreachable) {
      if (isUsable) {
        return held;
      }
      throw unreachable;
    }
  }

  private Path download(String name, Path cache, Progress progress) throws IOException {
    Listing listing = list(name);
    Path folder = Files.createDirectories(cache.resolve("snapshots").resolve(listing.commit));
    Path parts = Files.createDirectories(cache.resolve("blobs"));
    Claim claim =
        Claim.on(parts).orElseThrow(() -> new IOException("another run is downloading it"));
    try (claim) {
      List<HubFile> missing =
          listing.files.stream()
              .filter(file -> !Files.exists(folder.resolve(file.name())))
              .toList();
      double bytes = missing.stream().mapToDouble(HubFile::size).sum();
      progress.announce(
          "Downloading %s: %s MB, under the licence %s."
              .formatted(name, Math.round(bytes / 1e6), listing.licence));
      double done = 0;
      for (HubFile file : missing) {
        double before = done;
        file.download(
            from ->
                open(name, "%s/resolve/%s/%s".formatted(name, listing.commit, file.name()), from),
            parts,
            folder,
            share ->
                progress.update(
                    "Downloading " + name, (before + share * (double) file.size()) / bytes));
        done += (double) file.size();
      }
    }
    if (!Files.exists(folder.resolve(HuggingFaceFolder.PREPROCESSOR))) {
      Files.createDirectories(absence(cache, listing.commit).getParent());
      Files.write(absence(cache, listing.commit), new byte[0]);
    }
    Files.writeString(
        Files.createDirectories(cache.resolve("refs")).resolve("main"), listing.commit);
    return folder;
  }

  private Listing list(String name) throws IOException {
    Config model = new Config(Path.of(name), json(name, "api/models/" + name).getAsJsonObject());
    String commit = hash(model.text("sha", ""));
    List<HubFile> files = new ArrayList<>();
    for (JsonElement entry :
        json(name, "api/models/%s/tree/%s".formatted(name, commit)).getAsJsonArray()) {
      Config file = new Config(model.file(), entry.getAsJsonObject());
      if (HuggingFaceFolder.isRead(file.text("path", ""))) {
        files.add(
            new HubFile(
                file.text("path", ""),
                file.count("size"),
                hash(file.part("lfs").text("oid", file.text("oid", "")))));
      }
    }
    if (files.stream().map(HubFile::name).noneMatch(HuggingFaceFolder::holdsWeights)) {
      throw HuggingFaceFolder.withoutWeights(name);
    }
    return new Listing(
        commit, model.part("cardData").text("license", "that its page states"), files);
  }

  private JsonElement json(String name, String address) throws IOException {
    try (InputStream in = open(name, address, 0).getInputStream()) {
      return Limits.shallowJson(new String(in.readAllBytes(), UTF_8));
    }
  }

  /** Java drops the token where a redirect leads to another server. */
  private HttpURLConnection open(String name, String address, long from) throws IOException {
    if (setting("HF_HUB_OFFLINE").filter(value -> value.matches("(?i)1|true|on|yes")).isPresent()) {
      throw new IOException("HF_HUB_OFFLINE is set");
    }
    String hub = setting("HF_ENDPOINT").orElse("https://huggingface.co").replaceFirst("/$", "");
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(hub + "/" + address).toURL().openConnection();
    connection.setConnectTimeout(PATIENCE_MILLIS);
    connection.setReadTimeout(PATIENCE_MILLIS);
    connection.setRequestProperty("Accept", "*/*");
    Path saved = home().resolve("token");
    String token =
        setting("HF_TOKEN").orElse(Files.exists(saved) ? Files.readString(saved) : "").strip();
    if (!token.isEmpty()) {
      connection.setRequestProperty("Authorization", "Bearer " + token);
    }
    if (from > 0) {
      connection.setRequestProperty("Range", "bytes=" + from + "-");
    }
    if (Set.of(401, 403, 404).contains(connection.getResponseCode())) {
      throw new BadInputException(
          "GatedRepo".equals(connection.getHeaderField("X-Error-Code"))
              ? name
                  + " is gated; accept its terms at Hugging Face, and set HF_TOKEN to your access"
                  + " token."
              : name + " is neither a folder nor a model that Hugging Face lets you download.");
    }
    return connection;
  }

  /** It becomes part of a path. */
  private static String hash(String text) throws IOException {
    if (!HASH.matcher(text).matches()) {
      throw new IOException("its list of files is damaged");
    }
    return text;
  }

  /** How the cache notes that a model has no preprocessor. */
  private static Path absence(Path cache, String commit) {
    return cache.resolve(".no_exist").resolve(commit).resolve(HuggingFaceFolder.PREPROCESSOR);
  }

  private Path cache() {
    return setting("HF_HUB_CACHE").map(Path::of).orElse(home().resolve("hub"));
  }

  private Path home() {
    Path caches =
        setting("XDG_CACHE_HOME")
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    return setting("HF_HOME").map(Path::of).orElse(caches.resolve("huggingface"));
  }

  private Optional<String> setting(String variable) {
    return Optional.ofNullable(environment.get(variable)).filter(value -> !value.isBlank());
  }
}

package org.spectralmargins.microscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.spectralmargins.testing.Cli;

/** Micro-Manager's demo devices, from the install that {@code margins.micromanager} names. */
final class DemoDevices {
  private DemoDevices() {}

  /** Connects to beads that blur with Z and move with the stage, and returns the profile. */
  static Path profile(Path folder, Object... keys) throws IOException {
    var install = System.getProperty("margins.micromanager", "");
    assumeTrue(!install.isEmpty(), "no Micro-Manager; set -Dmargins.micromanager to its folder");
    var configuration =
        Files.writeString(
            folder.resolve("beads.cfg"),
            """
            Device,Hub,DemoCamera,DHub
            Device,Camera,DemoCamera,DCam
            Device,Wheel,DemoCamera,DWheel
            Device,XY,DemoCamera,DXYStage
            Device,Z,DemoCamera,DStage
            Device,Shutter,DemoCamera,DShutter
            Device,Lamp,DemoCamera,DShutter
            Device,Lock,DemoCamera,DAutoFocus
            Parent,Camera,Hub
            Parent,Wheel,Hub
            Parent,XY,Hub
            Parent,Z,Hub
            Parent,Shutter,Hub
            Parent,Lamp,Hub
            Parent,Lock,Hub
            Property,Core,Initialize,1
            Property,Core,Camera,Camera
            Property,Core,XYStage,XY
            Property,Core,Focus,Z
            Property,Core,Shutter,Shutter
            Property,Core,AutoFocus,Lock
            Property,Camera,Mode,Fluorescent Beads
            Property,Camera,PixelType,16bit
            Label,Wheel,0,BP 460
            Label,Wheel,1,BP 540
            Label,Wheel,2,BP 620
            ConfigGroup,Channel,460nm,Wheel,State,0
            ConfigGroup,Channel,540nm,Wheel,State,1
            ConfigGroup,Channel,620nm,Wheel,State,2
            ConfigGroup,Channel,460nm,Core,Shutter,Shutter
            ConfigGroup,Channel,540nm,Core,Shutter,Shutter
            ConfigGroup,Channel,620nm,Core,Shutter,Lamp
            """);
    var profile = folder.resolve("beads.json");
    Stream<Object> connect =
        Stream.of(
            "connect",
            "--microscope",
            configuration,
            "--install",
            install,
            "--output",
            profile,
            "--pixel_size=1",
            "--settle=1",
            "--x_limits=-2000:2000",
            "--y_limits=-2000:2000",
            "--z_limits=-60:60");
    var devices = Cli.ok(Stream.concat(connect, Stream.of(keys)).toArray());
    assertThat(devices.out()).contains("XY,XY stage", "MMCore version");
    return profile;
  }
}

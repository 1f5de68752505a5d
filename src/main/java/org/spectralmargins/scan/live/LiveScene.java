package org.spectralmargins.scan.live;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import org.spectralmargins.io.scan.Camera;
import org.spectralmargins.microscope.Position;

/**
 * All that there is to show at one moment.
 *
 * @param tint covers the whole frame
 * @param maps none but on a polarimeter that has seen all its states of this field
 * @param isLent whether another command has the devices
 */
public record LiveScene(
    Camera camera,
    Optional<LivePicture> picture,
    Optional<BufferedImage> tint,
    List<LiveMap> maps,
    Position position,
    int band,
    double exposureMs,
    Marks marks,
    boolean isTinting,
    boolean isPaused,
    boolean isLent) {}

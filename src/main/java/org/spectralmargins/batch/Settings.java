package org.spectralmargins.batch;

import java.io.File;
import java.io.Serializable;

/** What all the slides of a batch share. */
public record Settings(File model, double threshold, boolean refine, File output)
    implements Serializable {}

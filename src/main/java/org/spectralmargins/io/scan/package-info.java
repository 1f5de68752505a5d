/** The folder that a scan leaves, and the mosaic that it opens as. */
package org.spectralmargins.io.scan;

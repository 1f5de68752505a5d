/** Cubes as ImageJ stacks, in memory and in TIFF files. */
package org.spectralmargins.io.stack;

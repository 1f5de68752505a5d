/** Uncompressed arrays of samples in files, read in place. */
package org.spectralmargins.io.raw;

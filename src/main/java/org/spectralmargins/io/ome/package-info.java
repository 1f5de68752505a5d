/** Vendor files through Bio-Formats, and OME-TIFF of our own writing. */
package org.spectralmargins.io.ome;

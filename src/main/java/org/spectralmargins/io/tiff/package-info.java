/** TIFF files: their tags, the decoder that these call for, and what they say of the image. */
package org.spectralmargins.io.tiff;

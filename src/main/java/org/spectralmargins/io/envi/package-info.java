/** The ENVI format: a text header beside a binary file. */
package org.spectralmargins.io.envi;

/**
 * Mueller matrices, and images of them.
 *
 * <p>A matrix is 16 numbers, row by row, that take a Stokes vector (I, Q, U, V) to another. A
 * Mueller image has these 16 channels for each wavelength.
 */
package org.spectralmargins.polarimetry;

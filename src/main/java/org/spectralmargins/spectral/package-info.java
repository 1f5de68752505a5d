/** The mathematics of hyperspectral cubes, as lazy operators. No ImageJ, files or dialogs. */
package org.spectralmargins.spectral;

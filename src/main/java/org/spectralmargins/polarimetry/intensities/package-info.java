/** What is done to a polarimeter's frames before they become matrices: aligning and smoothing. */
package org.spectralmargins.polarimetry.intensities;

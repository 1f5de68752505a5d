/** Finds a polarimeter's A and W by the eigenvalue method of Compain, Poirier and Drevillon. */
package org.spectralmargins.polarimetry.calibration;

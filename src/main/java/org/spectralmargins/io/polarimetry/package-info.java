/** The files that polarimeters and their software write: .cod, NumPy, MATLAB, text and series. */
package org.spectralmargins.io.polarimetry;

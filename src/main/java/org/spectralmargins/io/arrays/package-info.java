/** The arrays of NumPy, MATLAB and HDF5, and the images that their shapes imply. */
package org.spectralmargins.io.arrays;

/** Lazy operators for getting to know a cube: components, angles, clusters and band arithmetic. */
package org.spectralmargins.spectral.explore;

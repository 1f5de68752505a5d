/** What stains absorb, and how much of each a pixel holds. */
package org.spectralmargins.spectral.stain;

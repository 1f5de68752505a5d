/** Labels and outlines: RoiSets, GeoJSON and label images. */
package org.spectralmargins.io.labels;

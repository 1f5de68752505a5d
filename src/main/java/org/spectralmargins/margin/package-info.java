/** From a classifier's map to outlines and distances. */
package org.spectralmargins.margin;

/** A simulated thyroid section stained with hematoxylin and eosin, and a camera to image it. */
package org.spectralmargins.phantom.slide;

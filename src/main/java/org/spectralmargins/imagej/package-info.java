/** The ImageJ front end: dialogs, macro options, and the display of results. */
package org.spectralmargins.imagej;

/** Real devices, through the MMCore of the user's own Micro-Manager. */
package org.spectralmargins.microscope.micromanager;

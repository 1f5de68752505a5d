/** What ImageJ loads first, or unasked. It is compiled for Java 8, on which Fiji may still run. */
package org.spectralmargins.entry;

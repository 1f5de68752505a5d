/** Simulated specimens and instruments, whose truth is known. */
package org.spectralmargins.phantom;

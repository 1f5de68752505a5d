/**
 * The device interface, and the {@link org.spectralmargins.microscope.Rig} that drives it safely.
 */
package org.spectralmargins.microscope;

/** The commands of the Polarimetry menu. */
package org.spectralmargins.commands.polarimetry;

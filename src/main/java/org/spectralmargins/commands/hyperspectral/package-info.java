/** The Hyperspectral menu. */
package org.spectralmargins.commands.hyperspectral;

/** The Samples menu. */
package org.spectralmargins.commands.samples;

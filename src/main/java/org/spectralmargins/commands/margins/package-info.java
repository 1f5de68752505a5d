/** The Margins menu. */
package org.spectralmargins.commands.margins;

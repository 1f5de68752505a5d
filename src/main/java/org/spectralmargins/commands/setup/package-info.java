/** Commands about the program itself. */
package org.spectralmargins.commands.setup;

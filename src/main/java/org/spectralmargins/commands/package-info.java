/** One thin SciJava command for each menu entry: parameters in, one call down, results out. */
package org.spectralmargins.commands;

/** The command line: arguments, help, progress and exit codes. */
package org.spectralmargins.cli;

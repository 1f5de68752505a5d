/** A microscope for those who have none. */
package org.spectralmargins.microscope.simulator;

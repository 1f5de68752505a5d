/** The samples and the guided run. Everything here is simulated. */
package org.spectralmargins.demo;

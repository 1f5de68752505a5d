/** The cube that every other package works on, with its regions, threads and progress. */
package org.spectralmargins.image;

/** Labelled patches for training, cut at random from blocks of slides that are held in memory. */
package org.spectralmargins.learn.patches;

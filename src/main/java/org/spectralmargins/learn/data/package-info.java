/** Labelled slides, and the patches that are cut from them for training. */
package org.spectralmargins.learn.data;

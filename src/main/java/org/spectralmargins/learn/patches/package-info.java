/** Classifiers of patches: where their patches lie in training, and how they are run on a slide. */
package org.spectralmargins.learn.patches;

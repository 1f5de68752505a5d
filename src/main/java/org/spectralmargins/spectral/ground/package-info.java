/** What each place of a slide is, whatever a model says: glass, tissue, a mark, or unknown. */
package org.spectralmargins.spectral.ground;

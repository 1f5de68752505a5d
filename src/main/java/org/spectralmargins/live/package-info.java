/** Training by painting: strokes that are saved as they come, and a network that follows them. */
package org.spectralmargins.live;

/** Files: images, labels, tables, and outputs that appear whole or not at all. */
package org.spectralmargins.io;

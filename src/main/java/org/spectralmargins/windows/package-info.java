/** Cubes, outlines and tables as ImageJ's own objects, and what each of its windows stands for. */
package org.spectralmargins.windows;

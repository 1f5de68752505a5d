/** What is taken at one place: cubes, references, Mueller images and focus. */
package org.spectralmargins.microscope.acquire;

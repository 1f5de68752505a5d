/** Pictures of Mueller images and their maps. */
package org.spectralmargins.report.polarimetry;

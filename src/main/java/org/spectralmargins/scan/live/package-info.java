/** The microscope as one sits at it: its picture, and what is computed of it as it comes. */
package org.spectralmargins.scan.live;

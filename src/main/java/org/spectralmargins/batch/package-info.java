/** Margins of many slides in one run, which can be stopped and taken up again. */
package org.spectralmargins.batch;

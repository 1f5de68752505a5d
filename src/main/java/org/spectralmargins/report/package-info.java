/** Figures and self-contained HTML pages. */
package org.spectralmargins.report;

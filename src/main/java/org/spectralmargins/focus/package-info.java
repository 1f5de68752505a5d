/** Measures sharpness, and finds the height at which it peaks. */
package org.spectralmargins.focus;

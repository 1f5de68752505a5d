/** Simulated cervical specimens with known truth, and the imperfect polarimeter that views them. */
package org.spectralmargins.phantom.cervix;

/** Tests classifiers on patients that they never saw, sample by sample and slide by slide. */
package org.spectralmargins.evaluation;

/** What to know of a dataset before training on it. */
package org.spectralmargins.learn.check;

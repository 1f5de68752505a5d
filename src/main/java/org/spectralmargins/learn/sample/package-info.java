/** What every kind of model learns from and is tested on: labelled tiles, and those held out. */
package org.spectralmargins.learn.sample;

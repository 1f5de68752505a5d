/** What every kind of classifier shares: its interface, its input, and the model file. */
package org.spectralmargins.learn.model;

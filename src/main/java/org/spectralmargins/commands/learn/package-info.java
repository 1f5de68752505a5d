/** The Learn menu. */
package org.spectralmargins.commands.learn;

/** The Acquire menu. */
package org.spectralmargins.commands.acquire;

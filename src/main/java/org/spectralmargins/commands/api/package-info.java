/** What commands and front ends share: options, the session, and results. */
package org.spectralmargins.commands.api;

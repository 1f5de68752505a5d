/** Batch Margins on Apache Spark. It is built only with {@code -Pspark}, into a jar of its own. */
package org.spectralmargins.cluster;

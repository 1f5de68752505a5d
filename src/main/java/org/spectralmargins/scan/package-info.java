/** Plans, runs and resumes the scan of a slide. */
package org.spectralmargins.scan;

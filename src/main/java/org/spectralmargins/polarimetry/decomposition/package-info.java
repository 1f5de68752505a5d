/**
 * Maps from Mueller matrices. A value that a matrix does not define is NaN.
 *
 * <p>The fast kernels work on runs of pixels in passes. Long sums of products stay scalar, where
 * they keep their terms in registers; roots, quotients and arctangents get short loops without
 * branches, which the JIT turns into vector instructions.
 */
package org.spectralmargins.polarimetry.decomposition;

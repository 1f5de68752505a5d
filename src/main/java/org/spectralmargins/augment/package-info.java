/** RandAugment: random, repeatable changes to training patches and to whole cubes. */
package org.spectralmargins.augment;

/** TimeSformer, ConvNeXt and ViT as kinds of classifier, and the published way to train them. */
package org.spectralmargins.network.published;

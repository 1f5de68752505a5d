/** Reads the folders in which Hugging Face's transformers library saves a network. */
package org.spectralmargins.network.huggingface;

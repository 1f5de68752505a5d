#@ Dataset dataset
#@ Double (label = "First band (nm)", value = 460) firstNm
#@ Double (label = "Last band (nm)", value = 700) lastNm
#@output Object rgb

// Hands an ImageJ2 Dataset to the operators, as any ImgLib2 image of x, y and bands can be.
// Open a cube, then run this in Fiji's script editor.

import org.spectralmargins.image.Channel
import org.spectralmargins.image.ImgLib2Cubes
import org.spectralmargins.image.Metadata
import org.spectralmargins.spectral.Colors

def bands = dataset.dimension(2)
def channels = (0..<bands).collect { Channel.at(firstNm + (lastNm - firstNm) * it / (bands - 1)) }
def cube = ImgLib2Cubes.wrap(dataset, Metadata.of("dataset", channels))

// Nothing is copied or computed until a pixel of the result is read.
rgb = ImgLib2Cubes.view(Colors.picture(cube))

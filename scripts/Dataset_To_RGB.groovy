#@ CommandService commands
#@ net.imglib2.RandomAccessibleInterval cube
#@ String (label = "Wavelengths (nm)", value = "460-700") wavelengths
#@output ij.ImagePlus picture

// Shows a cube in colour. Open one, then run this in Fiji's script editor, which hands the image
// over as an ImageJ2 Dataset. Any other ImgLib2 image of x, y and bands would do.

import org.spectralmargins.commands.hyperspectral.CubeToRgb

def done = commands.run(CubeToRgb, true, "input", cube, "wavelengths", wavelengths).get()
picture = done.getOutput("image")

// Lesson: why a raw cube must be calibrated. Everything here is simulated.

run("Open Sample...", "name=slide-1");
raw = getImageID();
folder = getResultString("folder", nResults - 1);
waitForUser("A raw cube", "Each slice is one wavelength; drag the slider to see them.\n"
    + "The corners are dark, although the glass is equally clear everywhere.");

run("Open Sample...", "name=white");
waitForUser("The white reference", "This is blank glass. It shows what the instrument adds:\n"
    + "the lamp's spectrum and the dark corners.");

selectImage(raw);
run("Calibrate Cube...", "white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]");
calibrated = getImageID();
print("Glass in a corner: raw " + valueOf(raw) + " counts, calibrated " + d2s(valueOf(calibrated), 2));
waitForUser("Transmittance", "(raw - dark) / (white - dark) leaves only the slide.\n"
    + "Glass is now 1 in every corner and at every wavelength.");

selectImage(calibrated);
run("Cube to RGB...", " ");
selectImage(calibrated);
run("Plot Spectra...", "labels=[" + folder + "simulated_slide_1_truth.zip]");
waitForUser("Colour and spectra", "Both tissues absorb green light most, which is why they look pink.\n"
    + "Try Plot Spectra on the raw cube: what do you mostly see then?");

function valueOf(image) {
    selectImage(image);
    return getPixel(3, 3);
}

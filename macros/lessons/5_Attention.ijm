// Lesson: where a transformer looks. The slides are simulated.

run("Open Sample...", "name=slide-4");
slide = getImageID();
folder = getResultString("folder", nResults - 1);
model = getDirectory("temp") + "spectral-margins-lesson/timesformer.zip";
waitForUser("Bands as frames", "A TimeSformer was made for video. Here the bands take the place of time:\n"
    + "it compares places within a band, and bands at one place. Next, a tiny one trains.");

run("Train Classifier...", "dataset=[" + folder + "dataset.csv] positive=Tumour model=timesformer"
    + " frame_bands=1 patch=32 epochs=2 output=[" + model + "]");

selectImage(slide);
run("Show Attention...", "model=[" + model + "]"
    + " white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]");
waitForUser("Attention", "Each slice shows how much of the decision flows from each place at one wavelength.\n"
    + "Attention shows where a network looks, not that it is right. This one has barely trained.");

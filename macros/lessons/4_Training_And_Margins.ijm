// Lesson: from labelled slides to the margin of a new one. The slides are simulated.

run("Open Sample...", "name=slide-4");
slide = getImageID();
folder = getResultString("folder", nResults - 1);
results = getDirectory("temp") + "spectral-margins-lesson/";
waitForUser("A new patient", "The tumour is where the nuclei crowd together.\n"
    + "Next, a network learns that from three other patients.");

run("Train Classifier...", "dataset=[" + folder + "dataset.csv] positive=Tumour epochs=6"
    + " output=[" + results + "model.zip]");
waitForUser("Training", "The loss falls as the network learns. The validation loss is taken on\n"
    + "a patient who stays out of the first half, so it shows what to expect.");

selectImage(slide);
run("Detect Margins...", "model=[" + results + "model.zip] output=[" + results + "]"
    + " white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]");
print("Clearance: " + getResult("clearance", nResults - 1) + " mm");
waitForUser("The margin", "The green outline is the tumour. The blue line is the clearance:\n"
    + "the shortest way from the tumour to the edge of the tissue.");

run("Compare Margins...", "predicted=[" + results + "margin.zip]"
    + " truth=[" + folder + "simulated_slide_4_truth.zip] positive=Tumour");
print("Jaccard index: " + getResult("jaccard", nResults - 1));
waitForUser("How good is it?", "The simulator knows the truth, drawn in blue. The Jaccard index is\n"
    + "the area in both outlines over the area in either, so 1 is perfect.");

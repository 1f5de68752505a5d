// Trains a classifier on the simulated slides in test-images, outlines the tumour on the slide
// that it never saw, and scores that outline. The results go into a new folder beside the slides.

folder = getArgument();
if (folder == "")
    folder = getDirectory("Choose the test-images folder");
folder = folder + "/";
results = folder + "results/";
model = results + "model.zip";

run("Train Classifier...", "dataset=[" + folder + "dataset.csv] positive=Tumour output=[" + model + "]");

run("Detect Margins...", "input=[" + folder + "simulated_slide_4.hdr]"
    + " white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]"
    + " model=[" + model + "] output=[" + results + "]");
row = nResults - 1;
print("Area: " + getResult("area", row) + " mm^2");
print("Clearance: " + getResult("clearance", row) + " mm, " + getResultString("clearance_status", row));

run("Compare Margins...", "predicted=[" + results + "margin.zip]"
    + " truth=[" + folder + "simulated_slide_4_truth.zip] positive=Tumour");
print("Jaccard index: " + getResult("jaccard", nResults - 1));

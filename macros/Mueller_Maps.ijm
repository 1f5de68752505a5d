// Calibrates the simulated polarimeter in test-images/simulated-cervix, builds the specimen's
// Mueller image, and draws its maps. The results go into a new folder beside the sample.

folder = getArgument();
if (folder == "")
    folder = getDirectory("Choose the simulated-cervix folder");
folder = folder + "/";
references = folder + "references/";
results = folder + "results/";

run("Calibrate Polarimeter...", "air=[" + references + "air.tif]"
    + " polarizer0=[" + references + "polarizer0.tif] polarizer90=[" + references + "polarizer90.tif]"
    + " plate=[" + references + "plate30.tif] dark=[" + references + "dark.tif]"
    + " geometry=reflection output=[" + results + "]");
print("Calibration quality: " + getResult("quality_db", nResults - 1) + " dB");

// From here on, each command takes the active image as its input.
open(folder + "intensities.tif");
run("Build Mueller Matrix...", "dark=[" + folder + "dark.tif]"
    + " analyzer=[" + results + "A.csv] generator=[" + results + "W.csv]");
mueller = getImageID();
run("Show Mueller Mosaic...", "output=[" + results + "mosaic.png]");

selectImage(mueller);
run("Decompose Mueller Matrix...", "spread=2 output=[" + results + "maps.tif]");
print("Mean linear retardance: " + getResult("mean_linear_retardance_deg", nResults - 1) + " degrees");
run("Show Polarimetric Maps...", "output=[" + results + "maps.png]");

// Lesson: from 16 intensities to retardance. The cervix and the polarimeter are simulated.

run("Open Sample...", "name=cervix");
intensities = getImageID();
folder = getResultString("folder", nResults - 1) + "simulated-cervix/";
references = folder + "references/";
results = getDirectory("temp") + "spectral-margins-lesson/";
waitForUser("16 intensities", "Four polarisations go in, and each is seen through four analysers.\n"
    + "The slices look almost alike: the tissue scrambles most of the polarisation.");

run("Calibrate Polarimeter...", "air=[" + references + "air.tif]"
    + " polarizer0=[" + references + "polarizer0.tif] polarizer90=[" + references + "polarizer90.tif]"
    + " plate=[" + references + "plate30.tif] dark=[" + references + "dark.tif]"
    + " geometry=reflection output=[" + results + "]");
selectImage(intensities);
run("Build Mueller Matrix...", "dark=[" + folder + "dark.tif]"
    + " analyzer=[" + results + "A.csv] generator=[" + results + "W.csv]");
mueller = getImageID();
run("Show Mueller Mosaic...", " ");
waitForUser("The Mueller matrix", "With the instrument's own effect removed, 16 numbers describe each pixel.\n"
    + "The diagonal shows how much polarisation survives; the lower right shows birefringence.");

selectImage(mueller);
run("Decompose Mueller Matrix...", " ");
run("Show Polarimetric Maps...", " ");
waitForUser("Retardance", "Aligned collagen makes healthy stroma birefringent. Pre-cancer breaks it down:\n"
    + "find the zones where retardance is low and the azimuth is random.");

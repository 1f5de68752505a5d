// Lesson: teaching a network by painting. The slides are simulated.

run("Open Sample...", "name=slide-1");
folder = getResultString("folder", nResults - 1);
dataset = getDirectory("temp") + "spectral-margins-lesson/painted " + d2s(getTime(), 0) + "/dataset.csv";
run("Train Interactively...", "classes=Tumour,Normal dataset=[" + dataset + "]"
    + " white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]");
waitForUser("Two strokes", "Draw a line through the tumour, where the nuclei crowd together.\n"
    + "Then press 2, and draw one through the follicles. A tint shows what the network thinks.");

waitForUser("Correct it", "Paint where the tint is wrong, with the right class. Ctrl+Z takes a stroke back.\n"
    + "\"Show where it is least sure\" tells you where a stroke would teach it most.");

run("Open Sample...", "name=slide-2");
waitForUser("Another patient", "With this slide in front, press \"Add slide\". It is stained differently:\n"
    + "see what the network makes of it before you paint, and mend that.");

waitForUser("The margin", "Press \"Draw margin\". Your strokes are already saved as a dataset,\n"
    + "from which Train Classifier makes a validated model.");

// Lesson: why validation must be by patient. The slides are simulated.

folder = getDirectory("temp") + "spectral-margins-lesson/patients/";
run("Write Sample Slides...", "patients=6 side=96 output=[" + folder + "]");
study = "dataset=[" + folder + "dataset.csv] model=tree positive=Tumour";
waitForUser("Six patients", "Each slide is stained a little differently. A decision tree will try to tell\n"
    + "tumour from normal tissue by the colour of single pixels.");

run("Evaluate Classifier...", study + " split=pixel folds=3");
byPixel = getResult("accuracy", nResults - 1);
print("Accuracy with a split by pixel: " + d2s(byPixel, 3));
waitForUser("A split by pixel", "A random tenth of the pixels was held out, and the accuracy is " + d2s(byPixel, 2) + ".\n"
    + "But each test pixel had its neighbours, from the same patient, in training.");

run("Evaluate Classifier...", study + " split=patient");
byPatient = getResult("accuracy", nResults - 1);
print("Accuracy with a split by patient: " + d2s(byPatient, 3));
waitForUser("A split by patient", "With each patient held out in turn, it is " + d2s(byPatient, 2) + ".\n"
    + "The tree had partly learned each patient's stain. Only this figure says what a new patient gets.");

// Lesson: why validation must be by patient. The slides are simulated.

patients = 10;
folder = getDirectory("temp") + "spectral-margins-lesson/patients/";
run("Write Sample Slides...", "patients=" + patients + " side=96 bands=12 output=[" + folder + "]");
dataset = "image,patient,class,white,dark\n";
for (i = 1; i <= patients; i++) {
    diagnosis = "Even";
    if (i % 2 == 1)
        diagnosis = "Odd";
    dataset += "simulated_slide_" + i + ".hdr,P" + i + "," + diagnosis + ",simulated_white.hdr,simulated_dark.hdr\n";
}
File.saveString(dataset, folder + "made_up.csv");
study = "dataset=[" + folder + "made_up.csv] model=tree positive=Odd";
waitForUser("A made-up diagnosis", "Ten patients are called Odd or Even by their number alone, so there is nothing\n"
    + "to learn. A decision tree will try anyway, from the spectra of single pixels.");

run("Evaluate Classifier...", study + " split=pixel folds=3");
byPixel = getResult("accuracy", 0);
print("Accuracy with a split by pixel: " + d2s(byPixel, 3));
waitForUser("A split by pixel", "A random tenth of the pixels was held out, and the accuracy is " + d2s(byPixel, 2) + "!\n"
    + "But each test pixel had its neighbours, from the same patient, in training.");

run("Evaluate Classifier...", study + " split=patient");
byPatient = getResult("accuracy", nResults - 1);
print("Accuracy with a split by patient: " + d2s(byPatient, 3));
waitForUser("A split by patient", "With each patient held out in turn, it is " + d2s(byPatient, 2) + ", and a coin would get 0.5.\n"
    + "The tree had only learned each patient's stain. Trust this figure, never the other.");

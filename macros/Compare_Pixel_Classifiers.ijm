// Repeats the cervical study's grid on any dataset of Mueller images: a tree, an MLP and a 1D CNN,
// on the diagonal and on all 16 elements, each by the 90:10 split of pixels and by patient.
//
// Argument, or else asked for: dataset|positive class|results folder|more keys for every run

keys = "";
if (getArgument() != "") {
    parts = split(getArgument(), "|");
    dataset = parts[0];
    positive = parts[1];
    results = parts[2];
    if (parts.length > 3)
        keys = parts[3];
} else {
    Dialog.create("Compare Pixel Classifiers");
    Dialog.addFile("Dataset", "");
    Dialog.addString("Positive class", "CIN3");
    Dialog.addDirectory("Results folder", "");
    Dialog.addString("More keys, such as wavelengths=550", keys, 30);
    Dialog.show();
    dataset = Dialog.getString();
    positive = Dialog.getString();
    results = Dialog.getString();
    keys = Dialog.getString();
}

// The pixel split always brings the figures by patient with it, so two runs give all twelve rows.
sets = newArray("diagonal", "all");
grid = "";
for (i = 0; i < sets.length; i++) {
    folder = results + "/" + sets[i];
    run("Evaluate Classifier...", "dataset=[" + dataset + "] positive=[" + positive + "]"
        + " model=tree,mlp,cnn1d split=pixel features=" + sets[i] + " " + keys + " output=[" + folder + "]");
    lines = split(File.openAsString(folder + "/summary.csv"), "\n");
    if (i == 0)
        grid = "features," + lines[0] + "\n";
    for (row = 1; row < lines.length; row++)
        grid = grid + sets[i] + "," + lines[row] + "\n";
}
File.saveString(grid, results + "/grid.csv");
print("The grid is in " + results + "/grid.csv, and the reports are in the folders beside it.");

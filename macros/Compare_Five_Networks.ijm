// Repeats the thyroid study's comparison on any dataset: trains its five networks, and scores them
// side by side on the slides whose split is "test". Run it again after a stop, and it goes on.
//
// Argument, or else asked for: dataset|positive class|results folder|more keys for every network

keys = "size=auto";
if (getArgument() != "") {
    parts = split(getArgument(), "|");
    dataset = parts[0];
    positive = parts[1];
    results = parts[2];
    if (parts.length > 3)
        keys = parts[3];
} else {
    Dialog.create("Compare Five Networks");
    Dialog.addFile("Dataset", "");
    Dialog.addString("Positive class", "Tumour");
    Dialog.addDirectory("Results folder", "");
    Dialog.addString("More keys", keys, 30);
    Dialog.show();
    dataset = Dialog.getString();
    positive = Dialog.getString();
    results = Dialog.getString();
    keys = Dialog.getString();
}

// Hugging Face folders to start from, or empty for random weights. They take the place of "size".
timesformer = "";
convnext = "";
vit = "";

names = newArray("timesformer", "timesformer-no-augmentation", "convnext", "vit-rgb", "convnext-rgb");
rows = newArray("model=timesformer", "model=timesformer augment=none", "model=convnext",
    "model=vit bands=rgb", "model=convnext bands=rgb");
weights = newArray(timesformer, timesformer, convnext, vit, convnext);

data = "dataset=[" + dataset + "] positive=[" + positive + "] ";
models = newArray(names.length);
for (i = 0; i < names.length; i++) {
    models[i] = results + "/" + names[i] + ".zip";
    options = data + rows[i] + " " + keys + " output=[" + models[i] + "]";
    if (weights[i] != "")
        options = options + " weights=[" + weights[i] + "]";
    if (File.exists(models[i]))
        print("Using " + models[i] + " as it is; delete it to train it again.");
    else
        run("Train Classifier...", options);
}

// The study scored the plain grid of patches.
run("Evaluate Classifier...", data + "model=[" + String.join(models, ",") + "] refine=false output=[" + results + "]");
print("The comparison is in " + results + "/report.html");

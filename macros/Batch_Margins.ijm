// Outlines the margins of every slide in a folder or a dataset file, and lists those that failed.
// Run it again after a stop or a repair: finished slides are not done twice.
// Without a screen, pass "slides|model|results" as the macro's argument.

paths = split(getArgument(), "|");
if (paths.length != 3) {
    Dialog.create("Batch Margins");
    Dialog.addDirectory("Slides (folder or dataset file)", "");
    Dialog.addFile("Model", "");
    Dialog.addDirectory("Results", "");
    Dialog.show();
    paths = newArray(3);
    for (i = 0; i < 3; i++)
        paths[i] = Dialog.getString();
}

run("Clear Results");
run("Batch Margins...", "dataset=[" + paths[0] + "] model=[" + paths[1] + "] output=[" + paths[2] + "]");

failed = 0;
for (row = 0; row < nResults; row++) {
    if (getResultString("status", row) == "failed")
        failed++;
    else
        print(getResultString("slide", row) + ": clearance " + getResult("clearance", row) + " "
            + getResultString("unit", row) + ", " + getResultString("clearance_status", row));
}
print("Failed: " + failed + " of " + nResults + ". See index.html in " + paths[2]);

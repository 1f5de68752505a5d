// Scans a simulated slide and draws its margin, with the model that Train_And_Detect.ijm leaves in
// test-images/results. For real hardware, put the path of your profile in place of "simulator".
// If the scan is cut short, running this again resumes it.

model = getArgument();
if (model == "")
    model = File.openDialog("Choose a model");
folder = File.getDirectory(model) + "scan";

run("Connect Microscope...", "microscope=simulator");

run("Brenner Autofocus...", "x=0 y=0");
print("Focus: " + getResult("z_um", nResults - 1) + " um");

run("Scan Slide...", "columns=3 rows=3 model=[" + model + "] output=[" + folder + "]");
row = nResults - 1;
print("Fields taken: " + getResult("taken", row) + " of " + getResult("fields", row));
print("Area: " + getResult("area", row) + " mm^2");

// Only the simulator knows the true outline.
run("Compare Margins...", "predicted=[" + folder + "/margin.zip]"
    + " truth=[" + folder + "/simulated_truth.zip] positive=Tumour");
print("Jaccard index: " + getResult("jaccard", nResults - 1));

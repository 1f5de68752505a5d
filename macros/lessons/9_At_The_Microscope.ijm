// Lesson: from a live picture to a scan that finds the tissue by itself. The microscope is simulated.

run("Move Stage...", "microscope=simulator x=0 y=0 z=25");
run("Live View...", " ");
waitForUser("The live picture", "The section is out of focus. Turn the wheel over the picture, and watch the Brenner score.\n"
    + "A click or the arrows move the stage. Type an exposure of 90 ms: what saturates turns red.\n"
    + "Then press Auto exposure.");

run("Move Stage...", "x=0 y=0");
run("Brenner Autofocus...", " ");
run("Measure Pixel Size...", " ");
print("A pixel is " + d2s(getResult("pixel_size_um", nResults - 1), 3) + " um wide, and the camera is turned by "
    + d2s(getResult("rotation_deg", nResults - 1), 1) + " degrees");
waitForUser("The size of a pixel", "Other commands take their turn at the devices while the picture waits.\n"
    + "This one moved the stage by known distances, and measured how far the picture moved.\n"
    + "A scan needs that to make its fields meet.");

folder = getDirectory("temp") + "spectral-margins-lesson/scan-" + d2s(getTime(), 0);
run("Scan Slide...", "corners=[-400:-400 1900:400] find_tissue quick output=[" + folder + "]");
print("The scan visited " + getResult("new_fields", nResults - 1) + " of its " + getResult("fields", nResults - 1) + " fields");
waitForUser("A scan that guides itself", "A quick pass found the tissue, and the scan left the far glass alone.\n"
    + "For a scan of your own, mark blank glass and two corners in Live View, and press Scan.");

if (isOpen("Live View")) {
    selectWindow("Live View");
    run("Close");
}

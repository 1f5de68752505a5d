// Lesson: how Brenner's measure finds focus, and when it cannot. The microscope is simulated.

run("Move Stage...", "microscope=simulator x=0 y=0 z=25");
run("Snap Cube...", "microscope=simulator");
rename("Out of focus");
waitForUser("Out of focus", "Blur evens out neighbouring pixels.\n"
    + "Brenner's measure sums the squared differences between pixels two apart.");

run("Brenner Autofocus...", "microscope=simulator");
print("Focus is at " + d2s(getResult("z_um", nResults - 1), 1) + " um, found in "
    + getResult("exposures", nResults - 1) + " exposures");
waitForUser("The focus curve", "The measure peaks where the image is sharpest.\n"
    + "The search steps along Z, then closes in on that peak.");

run("Snap Cube...", "microscope=simulator");
rename("In focus");
waitForUser("In focus", "Compare the two images. Blank glass has no detail, and so no peak:\n"
    + "move the stage off the tissue, run Brenner Autofocus, and it will say so.");

// Lesson: how RandAugment makes many slides of one. The slide is simulated.

run("Open Sample...", "name=slide-1");
folder = getResultString("folder", nResults - 1);
slide = "input=[" + folder + "simulated_slide_1.hdr]"
    + " white=[" + folder + "simulated_white.hdr] dark=[" + folder + "simulated_dark.hdr]";

run("RandAugment...", slide + " preset=published operation=stain strength=1");
waitForUser("Another stain", "The dyes were unmixed, changed and mixed again, as another lab might stain.\n"
    + "The diagnosis is the same, so a network must learn not to lean on colour.");

run("RandAugment...", slide + " preset=published operation=spectral-shift strength=1");
waitForUser("Another lamp", "The spectrum is tilted about 600 nm, and the picture changes its tint.");

run("RandAugment...", slide + " preset=published seed=3");
waitForUser("A random draw", "In training, every patch gets a few operations at random.\n"
    + "Run RandAugment with other seeds. Could you still tell the tumour in each?");

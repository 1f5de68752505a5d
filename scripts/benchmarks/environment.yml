# The peers: micromamba create -n peers -f scripts/benchmarks/environment.yml
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy
  - opencv
  - openslide-python
  - imagecodecs
  - pillow
  - pytorch-cpu
  - scikit-learn
  - scipy
  - tifffile
  - transformers
  - h5py
  - openpyxl
  - scikit-image
  - spectral
  - timm
  - pip
  - pip:
      - katsu
      - polanalyser
      - pyscatmech

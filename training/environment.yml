# For retraining from nothing, the benchmark's peer, and the checks of this folder.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - spacy=3.8
  - spacy-model-en_core_web_lg=3.8
  - click
  - onnx
  - pip

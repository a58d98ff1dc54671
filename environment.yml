# The programs that `npm start` and `npm test` fetch where micromamba, mamba or conda is on PATH.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs>=24.15,<25
  - postgresql=18
  - valkey-server
  - minio-server

# yaml-language-server: $schema=../../suite.schema.json
# Needs no key: Tesseract runs locally. Add a vision model to see whether it reads better.
name: Reading scans
dataset: pages.csv
models:
  - tesseract/eng
  - tesseract/eng+fra
scorers:
  - transcription
segments:
  - language

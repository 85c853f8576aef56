- id: simplify-smt-check
  name: plain English
  description: Lists hard words, wordy phrases and very long sentences.
  entry: simplify-smt check --quiet
  language: python
  files: (?i)\.(md|markdown|rmd|qmd|html?|txt|do[ct][xm])$
  exclude: (?i)(^|/)(requirements[^/]*|CMakeLists|robots|licen[cs]e)\.(txt|md)$
  # One run sees the links between all the files, and shares out its own work.
  require_serial: true

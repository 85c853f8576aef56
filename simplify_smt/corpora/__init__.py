"""Public data sets, and files of sentence pairs."""

"""The sources of changes, one module or package each."""

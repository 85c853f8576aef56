"""Files, processes, progress, extras and errors: nothing about language."""

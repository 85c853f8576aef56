"""Rules: their features, the files that hold them, learning them, and the index."""

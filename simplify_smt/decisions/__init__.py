"""What an editor has decided for good, and which findings that rules out."""

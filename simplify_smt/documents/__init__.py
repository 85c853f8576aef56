"""One module a format. Each yields the prose of a document, and takes edits back to its source."""

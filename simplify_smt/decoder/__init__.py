"""Options for a sentence, guards, the search, and the edits that it chooses."""

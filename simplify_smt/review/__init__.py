"""Ways to show a revision: the document itself, JSON, a diff, a page, or a list of suggestions."""

"""Reads the prose of a Word file, and writes edits back into its runs, plainly or as tracked changes."""

from simplify_smt.documents.word.document import WordDocument

__all__ = ["WordDocument"]

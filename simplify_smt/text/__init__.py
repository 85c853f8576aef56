"""Sentences, tokens, parts of speech, syllables and edits."""

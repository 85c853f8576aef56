"""Explains technical terms in brackets: which ones, where, and in whose words."""

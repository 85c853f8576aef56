"""Compares the facts of two texts, one kind of fact to a module."""

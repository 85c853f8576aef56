"""Compares a whole document with anyone's rewrite of it, and carries the sound part of the rewrite into it."""

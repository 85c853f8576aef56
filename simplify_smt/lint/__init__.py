"""Finds the faults in rules files."""

"""Simplifies files and folders, here, on several cores or on a cluster."""

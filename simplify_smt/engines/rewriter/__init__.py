"""Whole-sentence rewrites from a chat model on an OpenAI-compatible server."""

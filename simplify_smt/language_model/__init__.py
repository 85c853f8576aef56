"""Scoring through KenLM, and Kneser-Ney estimation."""

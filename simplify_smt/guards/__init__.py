"""What may not be touched, and whether a change keeps the facts. It knows no engine."""

"""Changes the structure of sentences: cuts long ones, turns passives round, and sets out lists."""

"""The context check: one more guard, which lets a masked language model admit options that nobody has vouched for."""

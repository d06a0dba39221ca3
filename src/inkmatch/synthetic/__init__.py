"""Synthetic tattoos: designs, the skin that they are drawn on, and the clutter of a case photo."""

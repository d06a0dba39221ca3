"""Converts the models that only the papers' methods use."""

"""The three papers' methods as published."""

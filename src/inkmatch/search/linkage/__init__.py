"""Compares what is written about tattoos. It is record linkage: an agreement counts by how seldom chance gives it."""

"""Fits the parameters in `inkmatch.fitted`, on odd BIVTatt subjects and synthetic tattoos only."""

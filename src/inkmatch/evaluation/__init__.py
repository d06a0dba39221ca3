"""Data sets, protocols, metrics, synthetic tattoos, and the fitting of shipped parameters."""

"""Pretrained models: which exist, how they are fetched and converted, and how they run."""

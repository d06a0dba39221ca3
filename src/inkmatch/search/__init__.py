"""Features to ranked candidates: shortlist, verify, fuse, and say how strong each lead is."""

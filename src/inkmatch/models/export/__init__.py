"""Checkpoints to OpenVINO graphs. Everything here imports torch, so it runs in a process of its own."""

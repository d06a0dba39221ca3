"""The one door to a gallery. Everything that passes through it is written to the audit log."""

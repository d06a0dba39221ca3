"""Where a gallery is kept: records, original files, the vector index and the audit log."""

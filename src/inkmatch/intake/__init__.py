"""Bytes to records: photos, tables and transactions."""

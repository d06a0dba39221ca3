"""Reads what registers write about tattoos."""

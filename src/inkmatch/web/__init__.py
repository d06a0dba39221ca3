"""The workbench and the HTTP API. It parses, calls the gallery, and presents."""

"""Body regions, their graph, and their names and codes."""

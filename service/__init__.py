"""Ways in: the Python API, the command line and the web service."""

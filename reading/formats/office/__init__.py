"""Word and PowerPoint files, and the zip archive that all Office files are."""

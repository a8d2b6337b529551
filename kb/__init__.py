"""The four knowledge bases."""

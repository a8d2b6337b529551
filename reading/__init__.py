"""Files and words into structure."""

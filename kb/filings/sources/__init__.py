"""Each file format of a filing, read into the same blocks."""

"""Whose filing it is, of what form and period, and in what currency."""

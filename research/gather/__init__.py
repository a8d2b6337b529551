"""What to search for, and the searches of each step."""
